/* Intrinsics that give or classify pointers. */
#include "rules/catalogue.h"
#include "target/runtime.h"

enum {
    MESA_IMPLICIT_BYTES = 16,
    OLD_IMPLICIT_BYTES = 56,
    IMPLICIT_BYTES = 256
};

/* 0 if the function states a size that cannot be read. */
static uint64_t implicit_argument_bytes(Facts *facts)
{
    if (is_for_system(facts->module, "mesa3d"))
        return MESA_IMPLICIT_BYTES;
    Text stated = string_attribute(facts->function, "amdgpu-implicitarg-num-bytes");
    if (!stated.start)
        return has_old_code_object(facts->module) ? OLD_IMPLICIT_BYTES : IMPLICIT_BYTES;
    /* LLVM reads a leading 0 as octal. */
    uint64_t bytes;
    bool is_decimal =
        !text_starts_with(stated, "0") && text_take_number(&stated, &bytes) && stated.length == 0;
    return is_decimal && bytes <= UINT32_MAX ? bytes : 0;
}

static uint64_t stated_bytes(Facts *facts, const Call *call, AttributeName name)
{
    LLVMAttributeRef attribute =
        call_site_attribute(&facts->attribute_kinds, call->value, ON_RESULT, name);
    return attribute ? LLVMGetEnumAttributeValue(attribute) : 0;
}

/* implicitarg.ptr()  =>  dereferenceable(256) implicitarg.ptr() */
static Outcome describe_implicit_arguments(Rewriter *rw, const Call *call)
{
    Facts *facts = facts_of(rw);
    if (string_attribute(facts->function, "amdgpu-no-implicitarg-ptr").start) {
        describe(rw, "the function says that it has no implicit arguments");
        return fold_to(rw, call, LLVMGetPoison(result_type(call)));
    }
    uint64_t bytes = implicit_argument_bytes(facts);
    uint64_t stated = stated_bytes(facts, call, ATTRIBUTE_DEREFERENCEABLE);
    uint64_t unless_null = stated_bytes(facts, call, ATTRIBUTE_DEREFERENCEABLE_OR_NULL);
    bytes = unless_null > bytes ? unless_null : bytes;
    if (bytes == 0)
        return decline(rw, "the function states no usable size for its implicit arguments");
    if (stated >= bytes)
        return UNCHANGED;
    Edit *edit = begin_edit(rw);
    if (!edit)
        return UNCHANGED;
    set_result_number(edit, call->value, ATTRIBUTE_DEREFERENCEABLE_OR_NULL, 0);
    return set_result_number(edit, call->value, ATTRIBUTE_DEREFERENCEABLE, bytes);
}

const Rule rule_pointer_implicit_args = {
    .info = {"pointer.implicit-args", "state how much of the implicit arguments may be read",
             "implicitarg.ptr is poison under \"amdgpu-no-implicitarg-ptr\". Otherwise it is "
             "dereferenceable for 16 bytes on Mesa, else for \"amdgpu-implicitarg-num-bytes\", "
             "else for 256, or 56 before code object 5. A larger size on the call wins."},
    .families = FAMILY(IMPLICIT_ARGS),
    .apply = describe_implicit_arguments,
};

/* is.shared(null)  =>  false */
static Outcome fold_trivial_source(Rewriter *rw, const Call *call)
{
    LLVMValueRef source = operand(call, ROLE_SOURCE);
    IntrinsicId id = (IntrinsicId)call->intrinsic->id;
    if (LLVMIsPoison(source))
        return fold_to(rw, call, LLVMGetPoison(result_type(call)));
    if (is_undefined(source) && id != INTR_MAKE_BUFFER_RSRC)
        return fold_to(rw, call, LLVMGetUndef(result_type(call)));
    if (LLVMIsAConstantPointerNull(source) && (id == INTR_IS_SHARED || id == INTR_IS_PRIVATE))
        return fold_to(rw, call, LLVMConstNull(result_type(call)));
    return UNCHANGED;
}

const Rule rule_pointer_segment = {
    .info = {"pointer.segment", "fold a test of a null or undefined pointer",
             "is.shared and is.private of null are false. Poison and undef pass through them and "
             "through prng.b32, and a poison base through make.buffer.rsrc."},
    .families = FAMILY(SEGMENT),
    .apply = fold_trivial_source,
};
