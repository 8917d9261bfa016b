/* Files that the build copies into the program: rule examples and the report's page. */
#ifndef WAVEFOLD_CLI_EMBEDDED_H
#define WAVEFOLD_CLI_EMBEDDED_H

/* The text of the file with this name, without its folder, or NULL. */
const char *embedded_file(const char *name);

#endif
