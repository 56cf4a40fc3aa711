sharkcheck_library(support PUBLIC fmt::fmt Threads::Threads
                   PRIVATE Boost::headers ICU::i18n ICU::uc)
