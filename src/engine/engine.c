#include "engine/engine.h"

#include "engine/assertions.h"
#include "engine/function_setup.h"
#include "engine/state.h"
#include "target/triple.h"

#define INTEL_FAMILIES (FAMILY(INTEL_MCS) | FAMILY(INTEL_SAMPLE))

typedef struct Engine {
    Rewriter rw;
    /* The enabled rules for the kinds of sites that were last seen. */
    RuleSet wanted;
    Families families;
    Opcodes opcodes;
    uint64_t settled_at[PHASE_COUNT]; /* a count of rewrites at which a phase has nothing to do */
    unsigned rounds;                  /* of this function */
    TargetCache targets;
} Engine;

static const RuleIndex *catalogue_of(Rewriter *rw)
{
    return rw->sites.catalogue;
}

static RuleSet rules_with_sites(Engine *engine, Phase phase)
{
    Rewriter *rw = &engine->rw;
    const RuleIndex *catalogue = catalogue_of(rw);
    if (engine->families != rw->sites.families || engine->opcodes != rw->sites.opcodes) {
        RuleSet wanted = {0};
        for (Families rest = engine->families = rw->sites.families; rest; rest &= rest - 1)
            wanted = rules_in_either(wanted, catalogue->of_family[trailing_zeros(rest)]);
        for (Opcodes rest = engine->opcodes = rw->sites.opcodes; rest; rest &= rest - 1)
            wanted = rules_in_either(wanted, catalogue->of_opcode[trailing_zeros(rest)]);
        engine->wanted = rules_without(wanted, settings_of(rw)->disabled);
    }
    return rules_in_both(engine->wanted, catalogue->in_phase[phase]);
}

/* While explaining, a rule runs without its needs, so that begin_edit can name them. */
static bool may_run(Rewriter *rw, const Rule *rule)
{
    return (target_has(target_of(rw), rule->needs) && assumes(rw, rule->assumes)) ||
           is_explaining(rw);
}

static bool must_stop(const Rewriter *rw)
{
    return rw->memory.failed || rw->rewrites >= rw->view.settings->limit;
}

/* The rules have the site's family or opcode. The first that rewrites it ends the attempt. */
static void try_site(Rewriter *rw, RuleSet rules, const Call site)
{
    const uint64_t before = rw->rewrites;
    while (has_rules(rules) && rw->rewrites == before) {
        const Rule *rule = catalogue_of(rw)->rules[take_first_rule(&rules)];
        if (!may_run(rw, rule) ||
            (site.intrinsic ? rule->expands && map_find(&rw->edit.formed, site.value)
                            : !rule->is_candidate(facts_of(rw), site.value)))
            continue;
        start_attempt(rw, rule, site.value);
        if (site.intrinsic)
            rule->apply(rw, &site);
        else
            rule->apply_to_instruction(rw, site.value);
    }
    if (rw->rewrites != before)
        finish_edit(rw);
}

static inline RuleSet rules_for_site(const RuleIndex *catalogue, Call site)
{
    return site.intrinsic ? catalogue->of_family[site.intrinsic->family]
                          : catalogue->of_opcode[(opcode_of(site.value) - LLVMAdd) % 64];
}

static void run_on_each_site(Rewriter *rw, Phase phase)
{
    const RuleIndex *catalogue = catalogue_of(rw);
    const RuleSet of_phase = rules_without(
        catalogue->in_phase[phase], rules_in_either(catalogue->grouped, settings_of(rw)->disabled));
    const Families families = catalogue->families_in_phase[phase];
    Sites *sites = &rw->sites;
    for (size_t place = 0, count = sites->calls.count; place < count; place++) {
        for (size_t next = place;; next = VEC_POP(&sites->revisits)) {
            Call site = sites->calls.items[next];
            if ((!site.intrinsic || in_families(site.intrinsic, families)) && site.value &&
                !must_stop(rw))
                try_site(rw, rules_in_both(rules_for_site(catalogue, site), of_phase), site);
            if (sites->revisits.count == 0)
                break;
        }
    }
}

static void run_on_function(Engine *engine, const Rule *rule)
{
    Rewriter *rw = &engine->rw;
    Sites *sites = &rw->sites;
    if (sites->added_families & rule->families)
        collect_sites(facts_of(rw), sites);
    size_t count = gather_batch(facts_of(rw), sites, rule);
    if (rule->opcodes && count > 0 && sites->batch.items[count - 1] >= sites->walked) {
        collect_sites(facts_of(rw), sites);
        count = gather_batch(facts_of(rw), sites, rule);
    }
    if (count == 0 || must_stop(rw))
        return;
    start_attempt(rw, rule, sites->batch_calls.items[0].value);
    rule->apply_to_function(rw, sites->batch_calls.items, count);
    finish_edit(rw);
    suppose(rw, 0);
    sites->revisits.count = 0;
}

static void run_phase(Engine *engine, Phase phase)
{
    Rewriter *rw = &engine->rw;
    const RuleIndex *catalogue = catalogue_of(rw);
    if (has_rules(rules_without(rules_with_sites(engine, phase), catalogue->grouped)))
        run_on_each_site(rw, phase);
    /* A rule may build sites for the next, so which rules have sites is asked anew each time. */
    for (RuleSet rest = rules_in_both(catalogue->in_phase[phase], catalogue->grouped);
         has_rules(rest);) {
        size_t number = take_first_rule(&rest);
        if (has_rules(rules_in_both(rules_with_sites(engine, phase), rule_set_of(number))) &&
            may_run(rw, catalogue->rules[number]) && !must_stop(rw))
            run_on_function(engine, catalogue->rules[number]);
    }
    facts_end_phase(facts_of(rw));
}

/* True if anything changed. */
static bool run_round(Engine *engine)
{
    Rewriter *rw = &engine->rw;
    uint64_t before = rw->rewrites;
    for (Phase phase = 0; phase < PHASE_COUNT; phase++) {
        uint64_t start = rw->rewrites;
        if (!has_rules(rules_with_sites(engine, phase)) ||
            (phase >= PHASE_SCALAR && start != before) ||
            (engine->settled_at[phase] == start && !is_explaining(rw)))
            continue;
        rw->repeats_phase = false;
        run_phase(engine, phase);
        /* Demand is exact, so one sweep finds every unused element. */
        engine->settled_at[phase] =
            phase == PHASE_CHANNELS && !rw->repeats_phase ? rw->rewrites : start;
    }
    return rw->rewrites != before;
}

/* The code is right after any rewrite, but the back end must still be kept from its faults. */
static void give_up(Engine *engine)
{
    Rewriter *rw = &engine->rw;
    send_note(rw, "the rules did not settle in %d rounds, so a second run may find more",
              MAX_ROUNDS);
    run_phase(engine, PHASE_FINISH);
}

static void run_rounds(Engine *engine)
{
    Rewriter *rw = &engine->rw;
    for (unsigned i = 0; i < PHASE_COUNT; i++)
        engine->settled_at[i] = UINT64_MAX;
    /* A fresh walk gives the last round the order that a second run would see. */
    while (run_round(engine) && !must_stop(rw)) {
        if (!rw->sites.in_order)
            collect_sites(facts_of(rw), &rw->sites);
        if (++engine->rounds == MAX_ROUNDS) {
            give_up(engine);
            return;
        }
    }
}

/* True if anything changed. */
static bool amend_rewrites(Rewriter *rw)
{
    rw->is_amended = false;
    if (rw->edit.built.count == 0 && !rw->memory.failed)
        return false;
    for (RuleSet rest = catalogue_of(rw)->amending; has_rules(rest);) {
        const Rule *rule = catalogue_of(rw)->rules[take_first_rule(&rest)];
        start_attempt(rw, rule, NULL);
        rule->amend(rw);
        finish_edit(rw);
    }
    facts_end_phase(facts_of(rw));
    return rw->is_amended;
}

static void run_rules(Engine *engine)
{
    Rewriter *rw = &engine->rw;
    if (rw->sites.families & ~INTEL_FAMILIES)
        note_unknown_processor(rw);

    engine->rounds = 0;
    run_rounds(engine);
    while (amend_rewrites(rw) && !must_stop(rw) && engine->rounds < MAX_ROUNDS) {
        collect_sites(facts_of(rw), &rw->sites);
        run_rounds(engine);
    }
    map_clear(&rw->edit.built);
    map_clear(&rw->edit.formed);

    if (is_listening(rw, WAVEFOLD_REMARK_DECLINED) && !must_stop(rw)) {
        rw->view.explaining = true;
        run_round(engine);
        rw->view.explaining = false;
    }
}

static bool is_for_amd(const Sites *sites)
{
    return (sites->wanted_families & ~INTEL_FAMILIES) != 0;
}

static void optimize_function(Engine *engine, LLVMValueRef function)
{
    Rewriter *rw = &engine->rw;
    Facts *facts = facts_of(rw);
    facts->function = function;
    set_up_assumptions(rw);
    collect_sites(facts, &rw->sites);
    bool has_work = rw->sites.calls.count > 0 && !function_has(facts, ATTRIBUTE_OPTNONE);
    bool asserts = settings_of(rw)->asserts_assumptions && is_for_amd(&rw->sites);
    if (!has_work && !asserts)
        return;
    set_up_target(rw, &engine->targets);
    rw->assertions = asserts ? plan_assertions(rw) : (Assertions){0};
    if (has_work)
        run_rules(engine);
    if (asserts)
        add_assertions(rw, &rw->assertions);
    facts_end_function(facts);
}

/* Intel's calls mean the same under any triple. AMD's are left alone under a foreign one. */
static Families families_in(LLVMModuleRef module)
{
    Text triple = text_of(LLVMGetTarget(module));
    if (triple.length == 0 || is_amdgpu_triple(triple))
        return ~FAMILY(OTHER);
    FOR_EACH_FUNCTION(function, module) {
        const Intrinsic *intrinsic = describe_callee(function);
        if (intrinsic && in_families(intrinsic, INTEL_FAMILIES))
            return INTEL_FAMILIES;
    }
    return 0;
}

wavefold_status run_engine(LLVMModuleRef module, const Settings *settings, size_t *rewrites)
{
    Engine engine = {0};
    Rewriter *rw = &engine.rw;
    rw->view.settings = settings;
    rw->view.facts.memory = &rw->memory;
    rw->view.facts.module = module;
    rw->view.facts.context = LLVMGetModuleContext(module);
    rw->view.facts.oldest_llvm = oldest_llvm(settings->backend);
    rw->edit.rw = rw;
    rw->sites.wanted_families = families_in(module);
    RuleIndex catalogue;
    index_rules(settings->rules, settings->rule_count, &catalogue);
    rw->sites.catalogue = &catalogue;
    rw->sites.wanted_opcodes = is_for_amd(&rw->sites) ? catalogue.opcodes : 0;

    FOR_EACH_FUNCTION(function, module) {
        if (!rw->sites.wanted_families || must_stop(rw))
            break;
        if (LLVMGetFirstBasicBlock(function))
            optimize_function(&engine, function);
    }

    finish_module_edits(rw);
    facts_end_module(facts_of(rw));
    free_sites(&rw->sites);
    VEC_FREE(&rw->declarations);
    map_clear(&rw->trapping_functions);
    *rewrites = (size_t)rw->rewrites;
    return rw->memory.failed ? WAVEFOLD_OUT_OF_MEMORY : WAVEFOLD_OK;
}
