/* A licence lets the back end or the hardware do what the simulation does not: approximate, reorder
 * a sum, or assume that two accesses do not alias. AFTER may copy, move and drop those of BEFORE.
 *
 * Instructions that compute the same from the same operands are paired. The others are counted, in
 * groups of those that may stand for each other. There, a licence is new if BEFORE has it nowhere,
 * or if a group has both more instructions with it and fewer without. */
#include "check/verdicts/claims.h"

#include "check/decode/decoder.h"
#include "check/running/describe.h"
#include "check/verdicts/hashes.h"

#include <stdlib.h>
#include <string.h>

typedef enum Group {
    GROUP_NONE,
    GROUP_SUM,
    GROUP_PRODUCT,
    GROUP_QUOTIENT,
    GROUP_ROOT,
    GROUP_FUNCTION, /* exponentials, logarithms and trigonometry */
    GROUP_ACCESS,
    GROUP_CALL,
    GROUP_ANY
} Group;

enum {
    MAX_LICENCES = 24,
    MAX_NODE_DEPTH = 4,
    USUAL_ULPS = 3 /* the error that the trials allow an inexact operation */
};

typedef struct Licence {
    const char *name;
    uint64_t key;
} Licence;

typedef struct Holder {
    Group group;
    unsigned weight; /* the elements of a vector */
    unsigned count;
    Licence licences[MAX_LICENCES];
} Holder;

static const struct {
    Group group;
    bool approximates;
    const char *names; /* of intrinsics, without "llvm." */
} operations[] = {
    {GROUP_SUM, false, "vector.reduce.fadd,amdgcn.wave.reduce.fadd,amdgcn.wave.reduce.fsub"},
    {GROUP_PRODUCT, false, "fma,fmuladd,vector.reduce.fmul,amdgcn.fmul.legacy,amdgcn.fma.legacy"},
    {GROUP_QUOTIENT, true,
     "amdgcn.rcp,amdgcn.rsq,amdgcn.rcp.legacy,amdgcn.rsq.legacy,amdgcn.rsq.clamp,amdgcn.fdiv.fast"},
    {GROUP_ROOT, false, "sqrt"},
    {GROUP_ROOT, true, "amdgcn.sqrt"},
    {GROUP_FUNCTION, false, "exp,exp2,exp10,log,log2,log10,pow,powi,sin,cos,tan,tanh"},
    {GROUP_FUNCTION, true,
     "amdgcn.exp2,amdgcn.log,amdgcn.log.clamp,amdgcn.sin,amdgcn.cos,amdgcn.tanh"},
};

static const char *const metadata_claims[] = {
    "!tbaa",
    "!alias.scope",
    "!noalias",
    "!noalias.addrspace",
    "!invariant.load",
    "!invariant.group",
    "!mmra",
    "!amdgpu.no.fine.grained.memory",
    "!amdgpu.no.remote.memory",
    "!amdgpu.ignore.denormal.mode",
};

static const char *const attribute_claims[] = {"memory",   "speculatable", "noreturn", "noalias",
                                               "readonly", "writeonly",    "readnone", "returned"};

static void add(Holder *holder, bool has_it, const char *name, uint64_t variant)
{
    if (has_it && holder->count < MAX_LICENCES)
        holder->licences[holder->count++] =
            (Licence){name, sim_mix_text(variant, name, strlen(name))};
}

static Group group_of_intrinsic(const char *name, bool *approximates)
{
    for (size_t i = 0; i < SIM_COUNT(operations); i++) {
        const char *list = operations[i].names;
        for (ListItem item; sim_next_item(&list, &item);) {
            if (strncmp(name, item.text, item.length) != 0 ||
                (name[item.length] && !sim_is_type_suffix(name + item.length)))
                continue;
            *approximates = operations[i].approximates;
            return operations[i].group;
        }
    }
    return GROUP_CALL;
}

static Group group_of(LLVMValueRef instruction, bool *approximates)
{
    switch (LLVMGetInstructionOpcode(instruction)) {
    case LLVMFAdd:
    case LLVMFSub:
        return GROUP_SUM;
    case LLVMFMul:
        return GROUP_PRODUCT;
    case LLVMFDiv:
        return GROUP_QUOTIENT;
    case LLVMLoad:
    case LLVMStore:
    case LLVMAtomicRMW:
    case LLVMAtomicCmpXchg:
    case LLVMFence:
        return GROUP_ACCESS;
    case LLVMCall: {
        const char *name = sim_name(LLVMGetCalledValue(instruction));
        return sim_skip(&name, "llvm.") ? group_of_intrinsic(name, approximates) : GROUP_CALL;
    }
    default:
        return GROUP_NONE;
    }
}

static void add_float_licences(Holder *holder, const Function *function, LLVMValueRef instruction,
                               bool approximates)
{
    Group group = holder->group;
    unsigned flags = LLVMGetFastMathFlags(instruction);
    if (group == GROUP_SUM && function->assumptions & ASSUMED_REASSOC)
        flags |= OP_REASSOC;
    LLVMValueRef error = sim_node_operand(sim_metadata(instruction, "fpmath"), 0);
    double ulps = error ? LLVMConstRealGetDouble(error, &(LLVMBool){0}) : 0;
    bool may_split = LLVMIsACallInst(instruction) &&
                     strstr(sim_name(LLVMGetCalledValue(instruction)), "fmuladd");
    add(holder, group >= GROUP_QUOTIENT && (approximates || ulps > 0 || flags & OP_APPROXIMATE),
        "an approximation", 0);
    add(holder, ulps > USUAL_ULPS, "a larger '!fpmath'", (uint64_t)ulps);
    add(holder, flags & OP_REASSOC, "'reassoc'", 0);
    add(holder, group <= GROUP_PRODUCT && (may_split || flags & OP_CONTRACT), "'contract'", 0);
    add(holder, group == GROUP_QUOTIENT && flags & OP_RECIPROCAL, "'arcp'", 0);
    if (LLVMGetTypeKind(LLVMTypeOf(instruction)) == LLVMVectorTypeKind)
        holder->weight = LLVMGetVectorSize(LLVMTypeOf(instruction));
}

/* By contents, since each module has scopes of its own. */
static uint64_t node_hash(LLVMValueRef node, unsigned depth)
{
    unsigned length = 0;
    const char *text = node ? LLVMGetMDString(node, &length) : NULL;
    if (text)
        return sim_mix_text(0, text, length);
    uint64_t hash = 0;
    for (unsigned i = 0; node && LLVMIsAMDNode(node) && depth < MAX_NODE_DEPTH &&
                         i < LLVMGetMDNodeNumOperands(node);
         i++)
        hash += mix(node_hash(sim_node_operand(node, i), depth + 1), sim_node_number(node, i, 0));
    return hash;
}

static bool loads_constant_memory(LLVMValueRef instruction)
{
    if (!LLVMIsALoadInst(instruction))
        return false;
    unsigned space = LLVMGetPointerAddressSpace(LLVMTypeOf(LLVMGetOperand(instruction, 0)));
    return space == ADDRESS_CONSTANT || space == ADDRESS_CONSTANT_32;
}

static void add_metadata(Holder *holder, LLVMValueRef instruction)
{
    if (!LLVMHasMetadata(instruction) || loads_constant_memory(instruction))
        return;
    for (size_t i = 0; i < SIM_COUNT(metadata_claims); i++) {
        LLVMValueRef node = sim_metadata(instruction, metadata_claims[i] + 1);
        add(holder, node != NULL, metadata_claims[i], node_hash(node, 0));
    }
}

static void add_call_claims(Holder *holder, LLVMValueRef call)
{
    LLVMValueRef callee = LLVMIsAFunction(LLVMGetCalledValue(call));
    if (!callee)
        return;
    add(holder, LLVMGetInstructionCallConv(call) != LLVMGetFunctionCallConv(callee),
        "a calling convention that is not the callee's", 0);
    add(holder, LLVMGetNumOperandBundles(call) && strcmp(sim_name(callee), "llvm.assume") == 0,
        "an operand bundle of llvm.assume", 0);
    for (unsigned index = LLVMAttributeFunctionIndex; index != LLVMGetNumArgOperands(call) + 1;
         index++) {
        for (size_t i = 0;
             LLVMGetCallSiteAttributeCount(call, index) && i < SIM_COUNT(attribute_claims); i++) {
            LLVMAttributeRef claim = sim_attribute(call, index, attribute_claims[i]);
            if (claim && claim != sim_attribute(callee, index, attribute_claims[i]))
                add(holder, true, attribute_claims[i], LLVMGetEnumAttributeValue(claim));
        }
    }
}

static Holder holder_of(const Function *function, LLVMValueRef instruction)
{
    bool approximates = false;
    Holder holder = {.group = group_of(instruction, &approximates), .weight = 1};
    if (holder.group == GROUP_CALL)
        add_call_claims(&holder, instruction);
    add(&holder, LLVMIsAAtomicCmpXchgInst(instruction) && LLVMGetWeak(instruction), "'weak'", 0);
    if (holder.group >= GROUP_ACCESS)
        add_metadata(&holder, instruction);
    else if (holder.group)
        add_float_licences(&holder, function, instruction, approximates);
    return holder;
}

typedef struct Census {
    uint64_t totals[GROUP_ANY];
    Table counts; /* by group and licence */
    struct First {
        LLVMValueRef instruction;
        Group group;
        Licence licence;
    } *firsts; /* for each of those counts */
    size_t first_count;
    size_t first_capacity;
} Census;

static uint64_t count_key(Group group, Licence licence)
{
    return mix(group, licence.key) | 1;
}

static void count_instruction(Census *census, const Function *function, LLVMValueRef instruction)
{
    Holder holder = holder_of(function, instruction);
    census->totals[holder.group] += holder.weight;
    for (unsigned i = 0; i < holder.count; i++) {
        sim_table_at(&census->counts, count_key(GROUP_ANY, holder.licences[i]))->number = 1;
        TableValue *count =
            sim_table_at(&census->counts, count_key(holder.group, holder.licences[i]));
        if (!count->number) {
            census->firsts = sim_reserve(census->firsts, &census->first_capacity,
                                         census->first_count, sizeof *census->firsts);
            census->firsts[census->first_count++] =
                (struct First){instruction, holder.group, holder.licences[i]};
        }
        count->number += holder.weight;
    }
}

static Census census_of(const Closure *closure)
{
    Census census = {0};
    for (size_t i = 0; i < closure->count; i++)
        FOR_EACH_INSTRUCTION(at, closure->at[i]->source)
            count_instruction(&census, closure->at[i], at);
    return census;
}

static bool is_new(const Census *before, const Census *after, Group group, Licence licence)
{
    int64_t more = (int64_t)sim_table_get(&after->counts, count_key(group, licence)).number -
                   (int64_t)sim_table_get(&before->counts, count_key(group, licence)).number;
    int64_t growth = (int64_t)after->totals[group] - (int64_t)before->totals[group];
    return !sim_table_get(&before->counts, count_key(GROUP_ANY, licence)).number ||
           (more > 0 && more > growth);
}

uint64_t sim_licence_hash(const Function *function, LLVMValueRef instruction)
{
    Holder holder = holder_of(function, instruction);
    uint64_t hash = 0;
    for (unsigned i = 0; i < holder.count; i++)
        hash = mix(hash, holder.licences[i].key);
    return hash;
}

static void print_licence(FILE *why, Licence licence, LLVMValueRef instruction)
{
    (void)fprintf(why, "AFTER has %s where BEFORE has none, which no trial can judge, as at ",
                  licence.name);
    sim_print_instruction(why, instruction);
}

/* Of what an instruction computes, whatever its flags. `known` has those of earlier ones. */
static uint64_t bare_hash(const Function *function, Table *known, LLVMValueRef instruction)
{
    const char *name = sim_name(function->source);
    uint64_t hash = sim_mix_text(LLVMGetInstructionOpcode(instruction), name, strlen(name));
    hash = mix(hash, sim_type_hash(function->program, LLVMTypeOf(instruction)));
    for (int i = 0; i < LLVMGetNumOperands(instruction); i++) {
        LLVMValueRef operand = LLVMGetOperand(instruction, (unsigned)i);
        hash = mix(hash, sim_is_variable(operand) ? sim_table_get(known, key_of(operand)).number
                                                  : sim_constant_hash(function->program, operand));
    }
    return sim_table_at(known, key_of(instruction))->number = hash | 1;
}

static Table bare_hashes(const Closure *closure)
{
    Table known = {0};
    for (size_t i = 0; i < closure->count; i++) {
        const Function *function = closure->at[i];
        for (unsigned k = 0; k < LLVMCountParams(function->source); k++)
            sim_table_at(&known, key_of(LLVMGetParam(function->source, k)))->number = mix(0, k);
        FOR_EACH_INSTRUCTION(at, function->source)
            bare_hash(function, &known, at);
    }
    return known;
}

/* The set of a closure's bare hashes, alone and with each licence that they have. */
static Table list_pairings(const Closure *closure)
{
    Table pairings = {0};
    Table hashes = bare_hashes(closure);
    for (size_t i = 0; i < closure->count; i++) {
        FOR_EACH_INSTRUCTION(at, closure->at[i]->source) {
            uint64_t hash = sim_table_get(&hashes, key_of(at)).number;
            Holder holder = holder_of(closure->at[i], at);
            sim_table_at(&pairings, hash)->number = 1;
            for (unsigned k = 0; k < holder.count; k++)
                sim_table_at(&pairings, mix(hash, holder.licences[k].key) | 1)->number = 1;
        }
    }
    sim_table_free(&hashes);
    return pairings;
}

static bool licenses_twin(const Function *function, const Table *hashes, const Table *pairings,
                          FILE *why)
{
    FOR_EACH_INSTRUCTION(at, function->source) {
        uint64_t hash = sim_table_get(hashes, key_of(at)).number;
        Holder holder = holder_of(function, at);
        for (unsigned i = 0; i < holder.count && sim_table_get(pairings, hash).number; i++) {
            if (sim_table_get(pairings, mix(hash, holder.licences[i].key) | 1).number)
                continue;
            print_licence(why, holder.licences[i], at);
            return true;
        }
    }
    return false;
}

static bool adds_to_a_pair(const Closure *before, const Closure *after, FILE *why)
{
    Table pairings = list_pairings(before);
    Table hashes = bare_hashes(after);
    bool adds = false;
    for (size_t i = 0; i < after->count && !adds; i++)
        adds = licenses_twin(after->at[i], &hashes, &pairings, why);
    sim_table_free(&hashes);
    sim_table_free(&pairings);
    return adds;
}

static bool adds_to_a_group(const Closure *before, const Closure *after, FILE *why)
{
    Census old = census_of(before);
    Census now = census_of(after);
    size_t i = 0;
    while (i < now.first_count && !is_new(&old, &now, now.firsts[i].group, now.firsts[i].licence))
        i++;
    if (i < now.first_count)
        print_licence(why, now.firsts[i].licence, now.firsts[i].instruction);
    sim_table_free(&old.counts);
    sim_table_free(&now.counts);
    free(old.firsts);
    free(now.firsts);
    return i < now.first_count;
}

bool sim_adds_licence(const Closure *before, const Closure *after, FILE *why)
{
    return adds_to_a_pair(before, after, why) || adds_to_a_group(before, after, why);
}
