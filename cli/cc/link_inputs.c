/* Tells which of a linker's inputs are bitcode. */
#include "cc/link_inputs.h"

#include "cc/files.h"
#include "identify.h"

#include <ar.h>
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* The tables of symbols and of long names. "/123" is a member with a long name. */
static bool is_table(const struct ar_hdr *header)
{
    return header->ar_name[0] == '/' && !isdigit((unsigned char)header->ar_name[1]);
}

static InputKind kind_of_archive(Bytes archive)
{
    bool has_bitcode = false, has_other = false;
    for (size_t at = SARMAG; at + sizeof(struct ar_hdr) <= archive.size;) {
        const struct ar_hdr *header = (const struct ar_hdr *)(archive.data + at);
        at += sizeof *header;
        size_t size = strtoull(header->ar_size, NULL, 10);
        /* BSD's format puts a long name in front of the member. */
        if (size > archive.size - at || memcmp(header->ar_name, "#1/", strlen("#1/")) == 0)
            return INPUT_MIXED;
        if (is_bitcode((Bytes){archive.data + at, size}))
            has_bitcode = true;
        else if (!is_table(header))
            has_other = true;
        at += size + size % 2;
    }
    return !has_bitcode ? INPUT_WITHOUT_BITCODE : has_other ? INPUT_MIXED : INPUT_BITCODE;
}

InputKind kind_of_link_input(const char *path)
{
    if (file_starts_with(path, "BC\xC0\xDE"))
        return INPUT_BITCODE;
    if (file_starts_with(path, "!<thin>\n"))
        return INPUT_MIXED;
    if (!file_starts_with(path, ARMAG))
        return INPUT_WITHOUT_BITCODE;
    Bytes archive = load_file(path);
    InputKind kind = kind_of_archive(archive);
    free(archive.data);
    return kind;
}
