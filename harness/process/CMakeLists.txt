sharkcheck_library(process PUBLIC sharkcheck::support PRIVATE PkgConfig::SHARKCHECK_SYSTEM)
