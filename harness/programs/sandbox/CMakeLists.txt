sharkcheck_library(sandbox SMALL PUBLIC sharkcheck::process PRIVATE PkgConfig::SHARKCHECK_SYSTEM)
