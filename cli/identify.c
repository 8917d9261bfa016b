/* Tells what kind of file some bytes are, so that a message can name it. */
#include "identify.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof(array)[0])

static const char bitcode_magic[] = "BC\xC0\xDE";
static const char wrapper_magic[] = "\xDE\xC0\x17\x0B";

#define USE_CC "put 'wavefold cc' before the command that compiles "

/* By the first bytes. */
static const ForeignFormat foreign_formats[] = {
    {"\x03\x02\x23\x07", "a SPIR-V module", NULL},
    {"\x07\x23\x02\x03", "a SPIR-V module", NULL},
    {"; SPIR-V\n; Version", "SPIR-V assembly", NULL},
    {"\177ELF", "an ELF object file", NULL},
    {"\xCF\xFA\xED\xFE", "a Mach-O object file", NULL},
    {"\x64\x86", "a COFF object file", NULL},
    {"MZ", "a Windows executable", NULL},
    {"!<arch>\n", "an archive of object files", NULL},
    {"DXBC", "a DirectX shader container", NULL},
    {"__CLANG_OFFLOAD_BUNDLE__", "a clang offload bundle", USE_CC "its source"},
    {"CCOB", "a clang offload bundle", USE_CC "its source"},
    {"\x1F\x8B", "a gzip file", NULL},
    {"\x28\xB5\x2F\xFD", "a zstd file", NULL},
    {"PK\x03\x04", "a zip archive", NULL},
    {"#version", "GLSL source", NULL},
    {"#include", "source code", USE_CC "it"},
    {"\t.amdgcn_target", "assembly", NULL},
    {"\t.text", "assembly", NULL},
    {"\t.section", "assembly", NULL},
};

/* By a word anywhere in a text that shows no sign of being IR. */
static const ForeignFormat languages[] = {
    {"@triton.jit", "Triton source", "add 'import wavefold.triton' to it"},
    {"hip_runtime.h", "HIP source", USE_CC "it"},
    {"__global__", "HIP source", USE_CC "it"},
    {"__device__", "HIP source", USE_CC "it"},
    {"__attribute__((global))", "HIP source", USE_CC "it"},
    {"__attribute__((device))", "HIP source", USE_CC "it"},
    {"__kernel", "OpenCL source", USE_CC "it"},
    {"kernel void", "OpenCL source", USE_CC "it"},
};

static const ForeignFormat binary_data = {"", "binary data with NUL bytes", NULL};

/* Common syntax that older parsers reject, with the version that brought it. */
static const struct {
    const char *syntax;
    unsigned major;
} new_syntax[] = {
    {"icmp samesign ", 20},   {" captures(", 21}, {" nocreateundeforpoison ", 22},
    {" denormal_fpenv(", 23}, {" f0x", 23},
};

static bool starts_with(Bytes bytes, const char *magic)
{
    return bytes.size >= strlen(magic) && memcmp(bytes.data, magic, strlen(magic)) == 0;
}

bool is_bitcode(Bytes bytes)
{
    return starts_with(bytes, bitcode_magic) || starts_with(bytes, wrapper_magic);
}

bool is_utf16(Bytes bytes)
{
    return starts_with(bytes, "\xFF\xFE") || starts_with(bytes, "\xFE\xFF");
}

/* By the first line that is no comment of IR. */
static bool starts_like_ir(const char *text)
{
    static const char *const openings[] = {"source_filename",
                                           "target ",
                                           "define ",
                                           "declare ",
                                           "module ",
                                           "attributes ",
                                           "@",
                                           "%",
                                           "$",
                                           "!",
                                           "^"};
    while (*(text += strspn(text, " \t\r\n")) == ';')
        text += strcspn(text, "\n");
    for (size_t i = 0; i < COUNT(openings); i++)
        if (strncmp(text, openings[i], strlen(openings[i])) == 0)
            return true;
    return !*text || strstr(text, "\ndefine ");
}

const ForeignFormat *foreign_format(Bytes bytes)
{
    if (is_bitcode(bytes) || is_utf16(bytes))
        return NULL;
    bool is_text = !memchr(bytes.data, '\0', bytes.size);
    if (is_text && !starts_like_ir(bytes.data))
        for (size_t i = 0; i < COUNT(languages); i++)
            if (strstr(bytes.data, languages[i].sign))
                return &languages[i];
    for (size_t i = 0; i < COUNT(foreign_formats); i++)
        if (starts_with(bytes, foreign_formats[i].sign))
            return &foreign_formats[i];
    return is_text ? NULL : &binary_data;
}

static unsigned version_after(const char *text, const char *prefix)
{
    const char *found = strstr(text, prefix);
    unsigned long major = found ? strtoul(found + strlen(prefix), NULL, 10) : 0;
    return major < 1000 ? (unsigned)major : 0;
}

unsigned text_producer(Bytes bytes)
{
    unsigned major = version_after(bytes.data, "clang version ");
    for (size_t i = 0; i < COUNT(new_syntax); i++)
        if (new_syntax[i].major > major && strstr(bytes.data, new_syntax[i].syntax))
            major = new_syntax[i].major;
    return major;
}

/* The C API does not offer the producer string, which opens every bitcode file. */

typedef struct BitReader {
    Bytes bytes;
    size_t position;
} BitReader;

/* Zeros past the end. */
static uint32_t take_bits(BitReader *reader, unsigned count)
{
    uint32_t value = 0;
    for (unsigned i = 0; i < count; i++, reader->position++) {
        size_t byte = reader->position / 8;
        uint32_t bits = byte < reader->bytes.size ? (unsigned char)reader->bytes.data[byte] : 0;
        value |= (bits >> reader->position % 8 & 1) << i;
    }
    return value;
}

/* A number below 1024 in groups of five bits and a continuation bit. */
static uint32_t take_number(BitReader *reader)
{
    uint32_t low = take_bits(reader, 6);
    return low < 32 ? low : (low - 32) | take_bits(reader, 6) << 5;
}

unsigned bitcode_producer(Bytes bytes)
{
    static const char six_bit_alphabet[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
    enum {
        WRAPPER_OFFSET_AT = 64,
        MAGIC_BITS = 32,
        IDENTIFICATION_BLOCK = 1 | 13 << 2 | 5 << 10, /* enter block 13, with 5-bit codes */
        LENGTH_AND_ABBREVIATION_BITS = 32 + 27,
        PLAIN_RECORD = 3
    };
    BitReader reader = {bytes, 0};
    if (starts_with(bytes, wrapper_magic)) {
        reader.position = WRAPPER_OFFSET_AT;
        reader.position = (size_t)take_bits(&reader, 32) * 8;
    }
    reader.position += MAGIC_BITS;
    if (take_bits(&reader, 32) != IDENTIFICATION_BLOCK)
        return 0;
    reader.position += LENGTH_AND_ABBREVIATION_BITS;
    bool is_plain = take_bits(&reader, 5) == PLAIN_RECORD;
    if (is_plain)
        take_number(&reader); /* the record's code */

    char producer[16] = "";
    uint32_t length = take_number(&reader);
    for (size_t i = 0; i < length && i + 1 < sizeof producer; i++)
        producer[i] =
            (char)(is_plain ? (int)take_number(&reader) : six_bit_alphabet[take_bits(&reader, 6)]);
    return version_after(producer, "LLVM");
}
