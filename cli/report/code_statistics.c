/* Counts what each function of llc's AMDGPU assembly holds. A function looks like this:
 *
 *         .type   main,@function
 *     main:                        ; @main
 *         s_endpgm
 *     .Lfunc_end0:
 *     ; NumVgprs: 3
 */
#include "report/code_statistics.h"

#include "messages.h"
#include "output.h"
#include "paths.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct Parser {
    Assembly assembly;
    size_t capacity;
    const char *symbol; /* of the function whose label comes next, or NULL */
    bool in_body;
    bool in_loop;
    Draft listing;
    Draft encodings;
} Parser;

static const struct {
    const char *comment;
    Metric metric;
} reported_counts[] = {
    {"; codeLenInByte = ", METRIC_CODE_BYTES},
    {"; NumVgprs: ", METRIC_VGPRS},
    {"; TotalNumVgprs: ", METRIC_VGPRS}, /* follows, where there are accumulation registers */
    {"; NumSgprs: ", METRIC_SGPRS},
    {"; TotalNumSgprs: ", METRIC_SGPRS},
    {"; Occupancy: ", METRIC_OCCUPANCY},
    {"; ScratchSize: ", METRIC_SCRATCH_BYTES},
};

#define REPORTED_COUNT (sizeof reported_counts / sizeof reported_counts[0])

static bool begins(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static char *trim(char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length > 0 && isspace((unsigned char)text[length - 1]))
        length--;
    text[length] = '\0';
    return text;
}

static MachineFunction *current_function(const Parser *parser)
{
    return &parser->assembly.functions[parser->assembly.count - 1];
}

/* Instructions */

static int64_t image_channels(const char *mnemonic, const char *operands)
{
    /* These return four values of one channel, whatever the dmask. */
    if (begins(mnemonic, "image_gather4") || begins(mnemonic, "image_msaa_load"))
        return 4;
    const char *dmask = strstr(operands, "dmask:");
    if (!dmask || !(begins(mnemonic, "image_load") || begins(mnemonic, "image_sample")))
        return 0;
    return __builtin_popcountl(strtoul(dmask + strlen("dmask:"), NULL, 0) & 0xf);
}

/* Components of a format load, or dwords of a plain one. */
static int64_t buffer_channels(const char *mnemonic)
{
    if (!strstr(mnemonic, "buffer_load"))
        return 0;
    const char *size = strrchr(mnemonic, '_') + 1;
    if (size[0] == 'x')
        return (int64_t)strspn(size, "xyzw");
    unsigned long dwords = begins(size, "dwordx") ? strtoul(size + strlen("dwordx"), NULL, 10)
                           : size[0] == 'b'       ? strtoul(size + 1, NULL, 10) / 32
                                                  : 1;
    return dwords >= 1 && dwords <= 16 ? (int64_t)dwords : 1;
}

static bool is_buffer_access(const char *mnemonic)
{
    return strstr(mnemonic, "buffer_load") || strstr(mnemonic, "buffer_store") ||
           strstr(mnemonic, "buffer_atomic");
}

static bool is_lds_lane_operation(const char *mnemonic)
{
    return begins(mnemonic, "ds_bpermute") || begins(mnemonic, "ds_permute") ||
           begins(mnemonic, "ds_swizzle");
}

static void count_instruction(Counts *counts, char *mnemonic, bool in_loop)
{
    char *operands = mnemonic + strcspn(mnemonic, " \t");
    if (*operands)
        *operands++ = '\0';
    counts->of[METRIC_INSTRUCTIONS]++;
    counts->of[METRIC_IMAGE_OPS] += begins(mnemonic, "image_");
    counts->of[METRIC_BUFFER_OPS] += is_buffer_access(mnemonic);
    counts->of[METRIC_IMAGE_CHANNELS] += image_channels(mnemonic, operands);
    counts->of[METRIC_BUFFER_CHANNELS] += buffer_channels(mnemonic);
    counts->of[METRIC_LDS_LANE_OPS] += is_lds_lane_operation(mnemonic);
    counts->of[METRIC_WAITS] += begins(mnemonic, "s_wait");
    counts->of[METRIC_LOOP_VECTOR_OPS] += in_loop && begins(mnemonic, "v_");
}

/* Functions */

char *unquote_name(const char *name)
{
    if (name[0] != '"')
        return must_have(strdup(name));
    char *result = must_have(calloc(strlen(name) + 1, 1)), *end = result;
    for (const char *c = name + 1; *c && *c != '"'; c++) {
        if (c[0] == '\\' && isxdigit((unsigned char)c[1]) && isxdigit((unsigned char)c[2])) {
            *end++ = (char)strtol((char[]){c[1], c[2], '\0'}, NULL, 16);
            c += 2;
        } else {
            c += c[0] == '\\' && c[1] == '\\';
            *end++ = *c;
        }
    }
    return result;
}

/* The comment after a label, which gives the IR's name where the symbol may differ. */
static const char *name_in_comment(const char *line, const char *symbol)
{
    const char *comment = begins(line, symbol) ? strstr(line + strlen(symbol), "; @") : NULL;
    return comment ? comment + strlen("; @") : NULL;
}

static const char *symbol_of_type_line(char *line)
{
    *strrchr(line, ',') = '\0';
    return trim(line + strlen(".type"));
}

static void begin_function(Parser *parser, const char *name)
{
    Assembly *assembly = &parser->assembly;
    if (assembly->count == parser->capacity) {
        parser->capacity = parser->capacity ? parser->capacity * 2 : 8;
        assembly->functions =
            must_have(realloc(assembly->functions, parser->capacity * sizeof(MachineFunction)));
    }
    MachineFunction *function = &assembly->functions[assembly->count++];
    *function = (MachineFunction){.name = unquote_name(name)};
    for (size_t i = 0; i < REPORTED_COUNT; i++)
        function->counts.of[reported_counts[i].metric] = UNKNOWN_COUNT;
    open_draft(&parser->listing);
    open_draft(&parser->encodings);
    parser->symbol = NULL;
    parser->in_body = true;
    parser->in_loop = false;
}

static void end_body(Parser *parser)
{
    current_function(parser)->listing = close_draft(&parser->listing);
    current_function(parser)->encodings = close_draft(&parser->encodings);
    parser->in_body = false;
}

/* Leaves out an encoding with a fixup, whose unknown bytes are capital letters. */
static void keep_encoding(Parser *parser, const char *line)
{
    const char *comment = strstr(line, "; encoding: [");
    const char *bytes = comment ? strchr(comment, '[') : NULL;
    if (!bytes || strpbrk(bytes, "AB"))
        return;
    int length = (int)(comment - line);
    while (length > 0 && line[length - 1] == ' ')
        length--;
    fprintf(parser->encodings.stream, "%s # %.*s\n", bytes, length, line);
}

/* llc names a block's loop in a comment, beside its label or on the lines below. */
static void follow_loops(Parser *parser, const char *line)
{
    if (begins(line, ".LBB") || begins(line, "; %bb."))
        parser->in_loop = false;
    const char *comment = strrchr(line, ';');
    if (comment && (begins(comment, ";   in Loop: Header=") ||
                    (begins(comment, "; =>") && strstr(comment, " Loop Header: Depth="))))
        parser->in_loop = true;
}

static void parse_body_line(Parser *parser, char *line)
{
    follow_loops(parser, line);
    keep_encoding(parser, line);
    line[strcspn(line, ";")] = '\0';
    size_t word_length = strcspn(line, " \t:");
    if (line[word_length] == ':') {
        if (begins(line, ".LBB"))
            fprintf(parser->listing.stream, "%.*s:\n", (int)word_length, line);
        line += word_length + 1;
    }
    line = trim(line);
    /* For an instruction that does not exist, llc prints only a suffix such as _e64_dpp. */
    if (!isalpha((unsigned char)line[0]) && line[0] != '_')
        return;
    fprintf(parser->listing.stream, "  %s\n", line);
    count_instruction(&current_function(parser)->counts, line, parser->in_loop);
}

static void parse_reported_count(Counts *counts, const char *line)
{
    for (size_t i = 0; i < REPORTED_COUNT; i++) {
        if (!begins(line, reported_counts[i].comment))
            continue;
        char *end;
        const char *digits = line + strlen(reported_counts[i].comment);
        unsigned long value = strtoul(digits, &end, 10);
        bool is_number = end != digits && !*end && value <= UINT32_MAX;
        counts->of[reported_counts[i].metric] = is_number ? (int64_t)value : UNKNOWN_COUNT;
    }
}

static void parse_line(Parser *parser, char *line)
{
    if (parser->in_body && begins(line, ".Lfunc_end"))
        end_body(parser);
    else if (parser->in_body)
        parse_body_line(parser, line);
    else if (begins(line, ".type") && has_suffix(line, ",@function"))
        parser->symbol = symbol_of_type_line(line);
    else if (parser->symbol && name_in_comment(line, parser->symbol))
        begin_function(parser, name_in_comment(line, parser->symbol));
    else if (parser->assembly.count > 0)
        parse_reported_count(&current_function(parser)->counts, line);
}

Assembly parse_assembly(const char *text)
{
    Parser parser = {0};
    char *copy = must_have(strdup(text)), *rest;
    for (char *line = strtok_r(copy, "\n", &rest); line; line = strtok_r(NULL, "\n", &rest))
        parse_line(&parser, trim(line));
    if (parser.in_body)
        end_body(&parser);
    free(copy);
    return parser.assembly;
}

void free_assembly(Assembly *assembly)
{
    for (size_t i = 0; i < assembly->count; i++) {
        free(assembly->functions[i].name);
        free(assembly->functions[i].listing);
        free(assembly->functions[i].encodings);
    }
    free(assembly->functions);
}
