#include "engine/engine.h"

#include "engine/assertions.h"
#include "engine/function_setup.h"
#include "engine/state.h"
#include "target/triple.h"

#define INTEL_FAMILIES (FAMILY(INTEL_MCS) | FAMILY(INTEL_SAMPLE))

/* The enabled rules of one phase that apply to the kinds of sites met so far. */
typedef struct PhaseRules {
    Families families; /* of the rules that take one call at a time */
    Families grouped;  /* of the others */
    Opcodes opcodes;   /* of those that take other instructions, one at a time */
    Opcodes grouped_opcodes;
    unsigned count;
    const Rule **rules;
    uint64_t settled_at; /* a count of rewrites at which the phase has nothing to do */
} PhaseRules;

typedef struct Engine {
    Rewriter rw;
    PhaseRules phases[PHASE_COUNT];
    Families covered; /* by `phases` */
    Opcodes covered_opcodes;
    unsigned rounds; /* of this function */
    TargetCache targets;
} Engine;

/* A shader has calls of a few families, so most of the catalogue is never looked at again. */
static void cover_sites(Engine *engine)
{
    Families present = engine->rw.sites.families;
    Opcodes opcodes = engine->rw.sites.opcodes;
    if (!(present & ~engine->covered) && !(opcodes & ~engine->covered_opcodes))
        return;
    present = engine->covered |= present;
    opcodes = engine->covered_opcodes |= opcodes;
    for (unsigned phase = 0; phase < PHASE_COUNT; phase++)
        engine->phases[phase].count = 0;
    const Settings *settings = settings_of(&engine->rw);
    const Rule *const *rules = settings->rules;
    for (size_t i = 0, count = settings->rule_count; i < count; i++) {
        const Rule *rule = rules[i];
        if (!((rule->families & present) || (rule->opcodes & opcodes)) || settings->disabled[i])
            continue;
        PhaseRules *phase = &engine->phases[rule->phase];
        phase->rules[phase->count++] = rule;
        *(rule->apply ? &phase->families : &phase->grouped) |= rule->families;
        *(rule->apply_to_function ? &phase->grouped_opcodes : &phase->opcodes) |= rule->opcodes;
    }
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

static void try_call(Rewriter *rw, const PhaseRules *phase, const Call call)
{
    const Families family = (Families)1 << call.intrinsic->family;
    const uint64_t before = rw->rewrites;
    const Rule *const *end = phase->rules + phase->count;
    for (const Rule *const *rules = phase->rules; rules < end; rules++) {
        const Rule *rule = *rules;
        if (!(rule->families & family) || !rule->apply || !may_run(rw, rule) ||
            (rule->expands && map_find(&rw->edit.formed, call.value)))
            continue;
        start_attempt(rw, rule, call.value);
        rule->apply(rw, &call);
        if (rw->rewrites != before) {
            finish_edit(rw);
            return;
        }
    }
}

static void try_instruction(Rewriter *rw, const PhaseRules *phase, LLVMValueRef instruction)
{
    const Opcodes opcode = opcode_bit(opcode_of(instruction));
    const uint64_t before = rw->rewrites;
    for (unsigned i = 0; i < phase->count && rw->rewrites == before; i++) {
        const Rule *rule = phase->rules[i];
        if (!(rule->opcodes & opcode) || rule->apply_to_function || !may_run(rw, rule) ||
            !rule->is_candidate(facts_of(rw), instruction))
            continue;
        start_attempt(rw, rule, instruction);
        rule->apply_to_instruction(rw, instruction);
    }
    finish_edit(rw);
}

static inline void try_site(Rewriter *rw, const PhaseRules *phase, Call site)
{
    if (site.intrinsic ? !in_families(site.intrinsic, phase->families) : !phase->opcodes)
        return;
    if (!site.value || must_stop(rw))
        return;
    if (site.intrinsic)
        try_call(rw, phase, site);
    else
        try_instruction(rw, phase, site.value);
}

static void run_on_each_site(Engine *engine, const PhaseRules *phase)
{
    Rewriter *rw = &engine->rw;
    Sites *sites = &rw->sites;
    for (size_t place = 0, count = sites->calls.count; place < count; place++) {
        for (size_t next = place;; next = VEC_POP(&sites->revisits)) {
            try_site(rw, phase, sites->calls.items[next]);
            if (sites->revisits.count == 0)
                break;
            cover_sites(engine);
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

static bool has_single_sites(const Sites *sites, const PhaseRules *phase)
{
    return (sites->families & phase->families) | (sites->opcodes & phase->opcodes);
}

static bool has_grouped_sites(const Sites *sites, const PhaseRules *phase)
{
    return (sites->families & phase->grouped) | (sites->opcodes & phase->grouped_opcodes);
}

static void run_phase(Engine *engine, const PhaseRules *phase)
{
    Rewriter *rw = &engine->rw;
    if (has_single_sites(&rw->sites, phase))
        run_on_each_site(engine, phase);
    for (unsigned i = 0; i < phase->count && has_grouped_sites(&rw->sites, phase); i++) {
        const Rule *rule = phase->rules[i];
        if (rule->apply_to_function &&
            ((rw->sites.families & rule->families) | (rw->sites.opcodes & rule->opcodes)) &&
            may_run(rw, rule) && !must_stop(rw))
            run_on_function(engine, rule);
    }
    facts_end_phase(facts_of(rw));
}

/* True if anything changed. */
static bool run_round(Engine *engine)
{
    Rewriter *rw = &engine->rw;
    uint64_t before = rw->rewrites;
    for (unsigned i = 0; i < PHASE_COUNT; i++) {
        cover_sites(engine);
        PhaseRules *phase = &engine->phases[i];
        uint64_t start = rw->rewrites;
        if (!(has_single_sites(&rw->sites, phase) || has_grouped_sites(&rw->sites, phase)) ||
            (i >= PHASE_SCALAR && start != before) ||
            (phase->settled_at == start && !is_explaining(rw)))
            continue;
        rw->repeats_phase = false;
        run_phase(engine, phase);
        /* Demand is exact, so one sweep finds every unused element. */
        phase->settled_at = i == PHASE_CHANNELS && !rw->repeats_phase ? rw->rewrites : start;
    }
    return rw->rewrites != before;
}

/* The code is right after any rewrite, but the back end must still be kept from its faults. */
static void give_up(Engine *engine)
{
    Rewriter *rw = &engine->rw;
    send_note(rw, "the rules did not settle in %d rounds, so a second run may find more",
              MAX_ROUNDS);
    cover_sites(engine);
    run_phase(engine, &engine->phases[PHASE_FINISH]);
}

static void run_rounds(Engine *engine)
{
    Rewriter *rw = &engine->rw;
    for (unsigned i = 0; i < PHASE_COUNT; i++)
        engine->phases[i].settled_at = UINT64_MAX;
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
    const Settings *settings = settings_of(rw);
    rw->is_amended = false;
    if (rw->edit.built.count == 0 && !rw->memory.failed)
        return false;
    for (size_t i = 0; i < settings->rule_count; i++) {
        if (!settings->rules[i]->amend)
            continue;
        start_attempt(rw, settings->rules[i], NULL);
        settings->rules[i]->amend(rw);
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
    RulesByOpcode rules_by_opcode;
    if (is_for_amd(&rw->sites))
        want_instructions(&rw->sites, settings, &rules_by_opcode);
    const Rule *rules_by_phase[PHASE_COUNT][MAX_RULES];
    for (unsigned phase = 0; phase < PHASE_COUNT; phase++)
        engine.phases[phase].rules = rules_by_phase[phase];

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
