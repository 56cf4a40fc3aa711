sharkcheck_library(process SMALL PUBLIC sharkcheck::support PRIVATE PkgConfig::SHARKCHECK_SYSTEM)
