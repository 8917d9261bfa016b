# The language level, warnings and sanitizers of every target in the project.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
add_compile_definitions(_XOPEN_SOURCE=700)
if(WAVEFOLD_WERROR)
    add_compile_options(-Werror)
endif()

if(WAVEFOLD_SANITIZE)
    add_compile_options(-fsanitize=${WAVEFOLD_SANITIZE} -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=${WAVEFOLD_SANITIZE})
    add_compile_definitions(WAVEFOLD_SANITIZED)
endif()

# lld links LLVM's archives several times faster than the default linker.
include(CheckLinkerFlag)
check_linker_flag(C -fuse-ld=lld WAVEFOLD_HAVE_LLD)
if(WAVEFOLD_HAVE_LLD AND NOT CMAKE_C_FLAGS MATCHES "-flto")
    add_link_options(-fuse-ld=lld)
endif()
