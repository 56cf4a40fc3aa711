# Judges programs, which people bring as source or as commands.
add_subdirectory(sandbox)
add_subdirectory(building)
add_subdirectory(running)
add_subdirectory(locate)
add_subdirectory(repair)
add_subdirectory(check)
