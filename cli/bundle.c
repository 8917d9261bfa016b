/* Splits and joins clang's offload bundles in text form. */
#include "bundle.h"

#include "messages.h"
#include "output.h"

#include <stdlib.h>
#include <string.h>

#define START_MARK "; __CLANG_OFFLOAD_BUNDLE____START__ "
#define END_MARK "; __CLANG_OFFLOAD_BUNDLE____END__ "
#define BLANKS " \t\r\n"

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool is_text_bundle(Bytes bytes)
{
    return starts_with(bytes.data + strspn(bytes.data, BLANKS), START_MARK) &&
           strlen(bytes.data) == bytes.size;
}

typedef struct Cursor {
    const char *line;
    size_t lines_before;
} Cursor;

static void next_line(Cursor *cursor)
{
    cursor->line += strcspn(cursor->line, "\n");
    cursor->line += *cursor->line == '\n';
    cursor->lines_before++;
}

static bool is_mark(const char *line)
{
    return starts_with(line, START_MARK) || starts_with(line, END_MARK);
}

/* An id is the kind of offload, a triple and a target: "hip-amdgcn-amd-amdhsa--gfx942:xnack+". */
static char *target_in(const char *id)
{
    const char *end = id + strcspn(id, BLANKS), *start = id;
    while (start < end && !starts_with(start, "gfx"))
        start++;
    start = start < end ? start : id;
    return must_have(strndup(start, (size_t)(end - start)));
}

static void add_part(Bundle *bundle, const char *id, Cursor start, const char *end)
{
    if (start.line + strspn(start.line, BLANKS) >= end)
        return;
    if (starts_with(id, "host-")) {
        bundle->has_host_code = true;
        return;
    }
    size_t length = (size_t)(end - start.line), size = start.lines_before + length;
    Bytes text = {must_have(calloc(size + 1, 1)), size};
    memset(text.data, '\n', start.lines_before);
    memcpy(text.data + start.lines_before, start.line, length);
    size_t offset = (size_t)(start.line - bundle->bytes.data);
    bundle->devices =
        must_have(realloc(bundle->devices, (bundle->device_count + 1) * sizeof *bundle->devices));
    bundle->devices[bundle->device_count++] =
        (DeviceModule){target_in(id), offset, offset + length, text, NULL};
}

bool read_bundle(Bytes bytes, const char *name, Bundle *bundle)
{
    enum {
        MAX_DEVICES = 256 /* each has a copy of the line ends before it */
    };
    *bundle = (Bundle){.bytes = bytes};
    for (Cursor at = {bytes.data, 0}; *at.line; next_line(&at)) {
        char first = at.line[strspn(at.line, " \t\r")];
        if (!starts_with(at.line, START_MARK)) {
            if (starts_with(at.line, END_MARK) || !strchr(";\n", first))
                return print_error("%s:%zu: this line is in no module of the offload bundle", name,
                                   at.lines_before + 1);
            continue;
        }
        const char *id = at.line + strlen(START_MARK);
        next_line(&at);
        Cursor start = at;
        while (*at.line && !is_mark(at.line))
            next_line(&at);
        if (!starts_with(at.line, END_MARK))
            return print_error("%s:%zu: this module of the offload bundle has no end", name,
                               start.lines_before);
        add_part(bundle, id, start, at.line);
        if (bundle->device_count > MAX_DEVICES)
            return print_error("%s: the offload bundle has over %d modules", name, MAX_DEVICES);
    }
    return true;
}

void free_bundle(Bundle *bundle)
{
    for (size_t i = 0; i < bundle->device_count; i++) {
        free(bundle->devices[i].target);
        free(bundle->devices[i].text.data);
        free(bundle->devices[i].replacement);
    }
    free(bundle->devices);
}

static bool is_for(const DeviceModule *device, const char *processor)
{
    return processor && strcspn(device->target, ":") == strlen(processor) &&
           starts_with(device->target, processor);
}

const DeviceModule *choose_device_module(const Bundle *bundle, const char *name,
                                         const char *processor)
{
    if (bundle->device_count == 0) {
        print_error("%s: the offload bundle has no device module", name);
        return NULL;
    }
    const DeviceModule *chosen = NULL;
    size_t matches = 0;
    Draft targets;
    open_draft(&targets);
    for (const DeviceModule *device = bundle->devices;
         device < bundle->devices + bundle->device_count; device++) {
        fprintf(targets.stream, "%s%s", device == bundle->devices ? "" : ", ", device->target);
        if (bundle->device_count == 1 || is_for(device, processor)) {
            chosen = device;
            matches++;
        }
    }
    char *list = close_draft(&targets);
    if (matches != 1)
        print_error(
            "%s: this command takes one module, and the offload bundle has those for %s; %s", name,
            list, matches ? "compile with one --offload-arch" : "choose with -mcpu");
    free(list);
    return matches == 1 ? chosen : NULL;
}

bool write_bundle(const Bundle *bundle, const char *path)
{
    Draft draft;
    open_draft(&draft);
    size_t copied = 0;
    for (size_t i = 0; i < bundle->device_count; i++) {
        const DeviceModule *device = &bundle->devices[i];
        if (!device->replacement)
            continue;
        fwrite(bundle->bytes.data + copied, 1, device->start - copied, draft.stream);
        /* The bundler takes the line end before a mark to be part of it. */
        fprintf(draft.stream, "%s\n", device->replacement);
        copied = device->end;
    }
    fputs(bundle->bytes.data + copied, draft.stream);
    return save_draft(&draft, path);
}
