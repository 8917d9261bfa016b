cmake_minimum_required(VERSION 3.21)
project(reduce LANGUAGES HIP)
find_package(wavefold REQUIRED)

add_library(reduce reduce.hip)
wavefold_optimize_target(reduce)
