/* The whole program but for the choice of an LLVM. */
#ifndef WAVEFOLD_CLI_WAVEFOLD_MAIN_H
#define WAVEFOLD_CLI_WAVEFOLD_MAIN_H

/* Starts the program again on the libLLVM at `library`, and returns its exit status. */
typedef int (*Restart)(const char *library, int argc, char **argv);

/* Returns the exit status. `restart` serves --llvm, and is NULL once that is done. */
__attribute__((visibility("default"))) int wavefold_main(int argc, char **argv, Restart restart);

#endif
