#pragma once

#include "support/encoding.h"
