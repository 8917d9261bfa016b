/* Chooses a target, a calling convention and options, and puts a program's text together. */
#include "generator/program.h"

#include "generator/operands.h"
#include "shapes/shapes.h"
#include "wavefold.h"

#include <stdio.h>
#include <stdlib.h>

static const char *const formats =
    "{r32float|r32float|r32uint|rg32float|r16float|rg16float|rgba16float|rgba32float|r8unorm|"
    "rg8snorm|rgba8unorm|rgb32float|r8uint|rgba16uint|rg16sint|r16unorm}";

static const Processor *any_processor(Generator *g)
{
    static const char *const favourites[] = {"gfx700",  "gfx803",  "gfx900",  "gfx90a",  "gfx942",
                                             "gfx950",  "gfx1010", "gfx1030", "gfx1100", "gfx1150",
                                             "gfx1200", "gfx1201", "gfx1250"};
    if (chance(g, 75))
        return find_processor(text_of(PICK_FROM(g, favourites)));
    unsigned count = 1;
    while (processor_at(count))
        count++;
    return processor_at(below(g, count));
}

static void choose_target(Generator *g, const Shape *topic)
{
    do {
        const Processor *processor = any_processor(g);
        g->target = make_target(processor, text_of(""), text_of(""));
    } while (g->target.generation == 0 || !target_has(&g->target, topic->needs));
    bool is_wave32_only = text_starts_with(text_of(g->target.processor->name), "gfx125");
    if (!is_wave32_only && chance(g, 45))
        g->target.wave_size = 64;
}

static void choose_stage(Generator *g, const Shape *topic)
{
    do
        g->stage = (Stage)PICK(g, STAGE_KERNEL, STAGE_KERNEL, STAGE_PIXEL_SHADER,
                               STAGE_COMPUTE_SHADER, STAGE_FUNCTION, STAGE_INTEL);
    while (!has_bit(topic->stages, g->stage));
}

/* Names the target in an option, or in the function's attributes, which it returns. */
static const char *state_target(Generator *g, bool is_alone)
{
    if (g->stage == STAGE_INTEL || chance(g, 2))
        return "";
    const char *name = g->target.processor->name;
    bool usual_size = (g->target.wave_size == 32) == target_has(&g->target, FEATURE_WAVE32);
    const char *features =
        usual_size && chance(g, 70) ? "" : spell(g, "+wavefrontsize%u", g->target.wave_size);
    if (!is_alone || chance(g, 70))
        return spell(g, "\"target-cpu\"=\"%s\" \"target-features\"=\"%s\"", name, features);
    add_line(&g->flags, spell(g, "-mcpu=%s", name));
    if (features[0])
        add_line(&g->flags, spell(g, "-mattr=%s", features));
    return "";
}

static void choose_assumptions(Generator *g)
{
    bool strict = chance(g, 20);
    unsigned percent = PICK(g, 0, 20, 50, 80);
    if (strict)
        add_line(&g->flags, "--strict");
    const wavefold_assumption_info *assumption;
    for (size_t i = 0; (assumption = wavefold_assumption_at(i)) != NULL; i++) {
        bool holds = assumption->on_by_default && !strict;
        if (!chance(g, holds || strict ? percent / 4 : percent))
            continue;
        g->full_waves |= strcmp(assumption->name, "full-waves") == 0;
        add_line(&g->flags, spell(g, "--%sassume=%s", holds ? "no-" : "", assumption->name));
    }
}

/* As an attribute. */
static const char *choose_own_assumption(Generator *g)
{
    if (chance(g, 88))
        return "";
    unsigned count = 1;
    while (wavefold_assumption_at(count))
        count++;
    const wavefold_assumption_info *assumption = wavefold_assumption_at(below(g, count));
    g->full_waves |= strcmp(assumption->name, "full-waves") == 0;
    return spell(g, "\"wavefold-assume\"=\"%s%s\"",
                 assumption->on_by_default ? "{no-|no-|}" : "{||no-}", assumption->name);
}

static void choose_rules(Generator *g)
{
    if (chance(g, 12)) {
        const char *option = spell(g, "--{only|disable}");
        for (size_t i = 0; wavefold_rule_at(i); i++)
            if (chance(g, option[2] == 'o' ? 50 : 20))
                add_line(&g->flags, spell(g, "%s=%s", option, wavefold_rule_at(i)->name));
    }
    if (chance(g, 6))
        add_line(&g->flags, spell(g, "--limit={0|1|2|2|3|3|4|6}"));
    if (chance(g, 15))
        add_line(&g->flags, "--no-16bit-vec3");
}

static void promise_formats(Generator *g)
{
    g->image_notes[0] = g->image_notes[1] = "";
    if (!target_has(&g->target, FEATURE_IMAGES) || chance(g, 65))
        return;
    if (chance(g, 75))
        add_line(&g->flags, "--assume=image-formats");
    if (chance(g, 35))
        add_line(&g->flags, spell(g, "--image-format=%s", formats));
    for (unsigned image = 0; image < COUNT_OF(g->image_notes); image++) {
        unsigned form = below(g, 3);
        if (form == 0)
            g->image_notes[image] = spell(g, ", !wavefold.format !{!\"%s\"}", formats);
        if (form == 1)
            g->image_notes[image] = spell(g, ", !wavefold.image !{i32 %u}", image);
        if (form == 1 && chance(g, 90))
            add_line(&g->flags, spell(g, "--image-format=%u:%s", image, formats));
    }
}

static const char *choose_modes(Generator *g)
{
    static const char *const denormals =
        "{ieee,ieee|preserve-sign,preserve-sign|preserve-sign,preserve-sign|dynamic,dynamic|"
        "ieee,preserve-sign|preserve-sign,ieee}";
    const char *modes = "";
    /* Products of halves change only in this mode, which would be too rare. */
    if (shape_table[g->topic].write == shape_half_products && chance(g, 60))
        return "\"denormal-fp-math\"=\"preserve-sign,preserve-sign\"";
    if (chance(g, 35))
        modes = spell(g, "\"denormal-fp-math-f32\"=\"%s\"", denormals);
    if (chance(g, 22))
        modes = spell(g, "%s \"denormal-fp-math\"=\"%s\"", modes, denormals);
    if (chance(g, 20))
        modes = spell(g, "%s \"amdgpu-ieee\"=\"{true|false}\"", modes);
    if (chance(g, 8))
        modes = spell(
            g, "%s {\"amdgpu-no-implicitarg-ptr\"|\"amdgpu-implicitarg-num-bytes\"=\"{0|48|512}\"}",
            modes);
    g->strict_floats = chance(g, 2);
    return spell(g, "%s %s", modes,
                 g->strict_floats    ? "strictfp"
                 : below(g, 200) < 1 ? "noinline optnone"
                                     : "");
}

static void add_debug_info(Generator *g)
{
    g->debug_info = true;
    add_line(
        &g->globals,
        "!llvm.dbg.cu = !{!1}\n"
        "!llvm.module.flags = !{!0}\n"
        "!0 = !{i32 2, !\"Debug Info Version\", i32 3}\n"
        "!1 = distinct !DICompileUnit(language: DW_LANG_C, file: !2, emissionKind: FullDebug)\n"
        "!2 = !DIFile(filename: \"f.c\", directory: \"\")\n"
        "!3 = distinct !DISubprogram(name: \"f\", file: !2, unit: !1, "
        "type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition)\n"
        "!4 = !DILocalVariable(name: \"v\", scope: !3, type: !DIBasicType(name: \"t\"))");
}

/* Attributes, then metadata. */
static const char *choose_group_size(Generator *g)
{
    if (g->stage != STAGE_KERNEL || chance(g, 50))
        return "";
    if (chance(g, 20))
        return spell(g, "\"amdgpu-flat-work-group-size\"=\"1,{16|32|64|256}\"");
    return spell(
        g,
        "%s !reqd_work_group_size !{i32 {64, i32 1|64, i32 1|32, i32 1|128, i32 1|32, i32 2|"
        "64, i32 2|16, i32 4|48, i32 1|24, i32 3}, i32 1}",
        chance(g, 70) ? "\"uniform-work-group-size\"=\"{true|true|true|false}\"" : "");
}

/* What follows the parameters in the function's first line. */
static const char *set_up_function(Generator *g, bool is_alone)
{
    const char *target = state_target(g, is_alone);
    const char *assumption = choose_own_assumption(g);
    const char *modes = choose_modes(g);
    const char *group_size = choose_group_size(g);
    if (is_alone && chance(g, 4))
        add_debug_info(g);
    g->token = g->stage != STAGE_INTEL && chance(g, 4) ? "%entry" : NULL;
    if (g->token)
        add_line(&g->prologue, "  %entry = call token @llvm.experimental.convergence.entry()");
    bool returns = g->stage != STAGE_KERNEL && chance(g, 50);
    g->result_type = returns ? PICK(g, FLOAT, FLOAT, vector_of(FLOAT, 4)) : OTHER_TYPE;
    return spell(g, "convergent %s %s %s %s %s", target, assumption, modes, group_size,
                 g->debug_info ? "!dbg !3" : "");
}

static void move_lines(Lines *from, Lines *to)
{
    for (unsigned i = 0; i < from->count; i++)
        add_line(to, from->items[i]);
    from->count = 0;
}

static void write_function(Generator *g, const char *name, bool is_alone)
{
    static const char *const conventions[] = {[STAGE_KERNEL] = "amdgpu_kernel",
                                              [STAGE_PIXEL_SHADER] = "amdgpu_ps",
                                              [STAGE_COMPUTE_SHADER] = "amdgpu_cs",
                                              [STAGE_FUNCTION] = "",
                                              [STAGE_INTEL] = ""};
    const char *attributes = set_up_function(g, is_alone);
    write_body(g);
    const char *parameters = "";
    for (unsigned i = 0; i < g->parameters.count; i++)
        parameters = spell(g, "%s%s%s", parameters, i ? ", " : "", g->parameters.items[i]);
    add_line(&g->functions, spell(g, "define %s %t @%s(%s) %s", conventions[g->stage],
                                  g->result_type, name, parameters, attributes));
    add_line(&g->functions, "{\nb0:");
    move_lines(&g->prologue, &g->functions);
    move_lines(&g->body, &g->functions);
    add_line(&g->functions, "}\n");
    g->parameters.count = g->inputs.count = g->shared.count = 0;
    g->block = g->input_bytes = g->output_bytes = 0;
}

static const char *choose_triple(Generator *g)
{
    if (g->stage == STAGE_INTEL)
        return spell(g, "{|spir64-unknown-unknown}");
    if (g->stage == STAGE_KERNEL)
        return spell(g, "amdgcn-{amd-amdhsa|amd-amdhsa|amd-amdhsa|mesa-mesa3d}");
    if (g->stage == STAGE_FUNCTION)
        return "amdgcn-amd-amdhsa";
    return spell(g, "amdgcn-{amd-amdpal|mesa-mesa3d}");
}

static void print_lines(FILE *file, const Lines *lines, const char *separator)
{
    for (unsigned i = 0; i < lines->count; i++)
        if (lines->items[i][0])
            (void)fprintf(file, "%s%s", i ? separator : "", lines->items[i]);
}

static char *print_program(Generator *g)
{
    char *text = NULL;
    size_t length;
    FILE *file = open_memstream(&text, &length);
    if (!file)
        generator_fault("out of memory", "the program's text");
    (void)fputs(g->flags.count ? FLAGS_PREFIX " " : FLAGS_PREFIX, file);
    print_lines(file, &g->flags, " ");
    if (g->stage != STAGE_INTEL && chance(g, 70))
        (void)fputs("\ntarget datalayout = \"e-p3:32:32-p5:32:32-p8:128:128-i64:64-A5-G1\"", file);
    (void)fprintf(file, "\ntarget triple = \"%s\"\n\n", choose_triple(g));
    print_lines(file, &g->functions, "\n");
    (void)fputs("\n", file);
    print_lines(file, &g->globals, "\n");
    (void)fputs("\n", file);
    if (fclose(file) != 0)
        generator_fault("out of memory", "the program's text");
    return text;
}

char *generate_program(uint64_t seed, const char *shape)
{
    Generator *g = malloc(sizeof *g);
    if (!g)
        generator_fault("out of memory", "the generator");
    memset(g, 0, offsetof(Generator, text));
    g->random = hash_step(seed, 1);
    g->topic = choose_topic(g, shape);
    const Shape *topic = &shape_table[g->topic];
    choose_stage(g, topic);
    choose_target(g, topic);
    choose_assumptions(g);
    choose_rules(g);
    promise_formats(g);
    /* A second function, for another processor, finds what is wrongly kept from the first. */
    bool is_alone = chance(g, 94);
    write_function(g, "f", is_alone);
    if (!is_alone) {
        choose_target(g, topic);
        write_function(g, "g", is_alone);
    }
    char *text = print_program(g);
    free(g);
    return text;
}
