/* The text that `clang -x hip -S -emit-llvm` writes: a module for each processor and one for the
 * host, between comment lines that name them. */
#ifndef WAVEFOLD_CLI_BUNDLE_H
#define WAVEFOLD_CLI_BUNDLE_H

#include "input.h"

typedef struct DeviceModule {
    char *target; /* such as "gfx942:xnack+" */
    size_t start; /* of its lines in the bundle */
    size_t end;
    /* Those lines, after an empty one for each that comes before, so that messages count right. */
    Bytes text;
    char *replacement; /* for write_bundle, or NULL. It is freed with the bundle. */
} DeviceModule;

typedef struct Bundle {
    Bytes bytes; /* borrowed */
    DeviceModule *devices;
    size_t device_count;
    bool has_host_code;
} Bundle;

bool is_text_bundle(Bytes bytes);

/* Prints the cause of a failure. Call free_bundle in either case. */
bool read_bundle(Bytes bytes, const char *name, Bundle *bundle);
void free_bundle(Bundle *bundle);

/* The only one, or that for `processor`, which may be NULL. Prints the cause of a failure. */
const DeviceModule *choose_device_module(const Bundle *bundle, const char *name,
                                         const char *processor);

/* All that has no replacement stays as it was. */
bool write_bundle(const Bundle *bundle, const char *path);

#endif
