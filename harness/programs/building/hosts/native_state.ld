/* Gathers a program's own state, constructors and destructors where native_host.c can find them. */
SECTIONS {
  .data.rel.ro : { *(.data.rel.ro .data.rel.ro.*) }
  .data : {
    hosted_data_start = .;
    *(.data .data.*)
    hosted_data_end = .;
  }
  .bss : {
    hosted_bss_start = .;
    *(.bss .bss.* COMMON)
    hosted_bss_end = .;
  }
  hosted_calls : ALIGN(8) {
    hosted_init_start = .;
    *(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array)
    hosted_init_end = .;
    hosted_fini_start = .;
    *(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array)
    hosted_fini_end = .;
  }
}
