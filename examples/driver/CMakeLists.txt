# Uses an installed wavefold, or with -DWAVEFOLD_URL=GIT_URL fetches and builds one.
cmake_minimum_required(VERSION 3.21)
project(driver C)

if(WAVEFOLD_URL)
    include(FetchContent)
    FetchContent_Declare(wavefold GIT_REPOSITORY ${WAVEFOLD_URL} GIT_TAG main)
    FetchContent_MakeAvailable(wavefold)
else()
    find_package(wavefold 0.1 REQUIRED)
endif()

add_executable(driver driver.c)
target_link_libraries(driver PRIVATE wavefold::static wavefold::llvm)
