#include "engine/function_setup.h"

#include "engine/state.h"
#include "target/triple.h"

/* For functions that name none. */
static const Processor *default_processor(Rewriter *rw)
{
    const Processor *given = settings_of(rw)->processor;
    return given ? given : processor_of_triple(text_of(LLVMGetTarget(facts_of(rw)->module)));
}

static const Processor *named_processor(Rewriter *rw, Text name)
{
    const Processor *given = settings_of(rw)->processor;
    return given && text_is(name, given->name) ? given : find_processor(name);
}

void set_up_target(Rewriter *rw, TargetCache *cache)
{
    Facts *facts = facts_of(rw);
    Text processor = string_attribute(facts->function, "target-cpu");
    Text features = string_attribute(facts->function, "target-features");
    /* LLVM keeps one copy of each attribute, so equal addresses mean equal text. */
    if (!cache->valid || cache->processor != processor.start || cache->features != features.start)
        *cache = (TargetCache){
            true, processor.start, features.start,
            make_target(processor.start ? named_processor(rw, processor) : default_processor(rw),
                        settings_of(rw)->features, features)};
    facts->target = cache->target;
    facts->faults = backend_faults(&facts->target, settings_of(rw)->backend);
}

static void apply_own_list(Rewriter *rw, Text list)
{
    Text unknown = adjust_assumptions(&facts_of(rw)->assumptions, list);
    if (unknown.length)
        send_note(rw, "ignoring the unknown assumption '%.*s'", (int)unknown.length, unknown.start);
}

void set_up_assumptions(Rewriter *rw)
{
    Facts *facts = facts_of(rw);
    facts->assumptions = settings_of(rw)->assumptions;
    Text own = string_attribute(facts->function, "wavefold-assume");
    if (own.length)
        apply_own_list(rw, own);
    /* Source code can set no attribute of its own choice, but it can annotate. */
    for (const Annotation *annotation =
             first_annotation(facts->memory, &facts->annotations, facts->function);
         annotation; annotation = annotation->next) {
        own = annotation->text;
        if (text_skip(&own, "wavefold-assume="))
            apply_own_list(rw, own);
    }
    if (settings_of(rw)->strict)
        facts->assumptions &= settings_of(rw)->assumptions;
}

void note_unknown_processor(Rewriter *rw)
{
    if (target_of(rw)->generation != 0)
        return;
    Text name = string_attribute(facts_of(rw)->function, "target-cpu");
    if (name.length && !target_of(rw)->processor)
        send_note(rw, "processor '%.*s' is unknown, so only rules that hold on every processor run",
                  (int)name.length, name.start);
    else
        send_note(rw, "no processor is known, so only rules that hold on every processor run; "
                      "name one with -mcpu");
}
