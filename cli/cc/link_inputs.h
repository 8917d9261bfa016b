/* Tells which of a linker's inputs are bitcode. */
#ifndef WAVEFOLD_CLI_CC_LINK_INPUTS_H
#define WAVEFOLD_CLI_CC_LINK_INPUTS_H

typedef enum InputKind {
    INPUT_WITHOUT_BITCODE,
    INPUT_BITCODE, /* or an archive of nothing else */
    INPUT_MIXED    /* an archive of both, or one whose members cannot be seen */
} InputKind;

InputKind kind_of_link_input(const char *path);

#endif
