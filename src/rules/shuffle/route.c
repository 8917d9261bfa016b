#include "rules/shuffle/route.h"

#include "analysis/lanes/activity.h"
#include "analysis/origin.h"

#include <string.h>

typedef struct RouteReader {
    Facts *facts;
    Route *route;
    LLVMBasicBlockRef block;
    LaneMap maps[MAX_ROUTE_CALLS]; /* of each call, from the root */
} RouteReader;

Call move_behind(Facts *facts, LLVMValueRef value)
{
    value = may_hide_origin(value) ? look_through_casts(value) : value;
    const Intrinsic *intrinsic = intrinsic_of(facts, value);
    return (Call){value, intrinsic && in_families(intrinsic, SELECTED_SHUFFLES) ? intrinsic : NULL};
}

static int position_in(const Route *route, LLVMValueRef value)
{
    for (unsigned i = 0; i < route->count; i++)
        if (route->calls[i].value == value)
            return (int)i;
    return -1;
}

static bool trace_call(RouteReader *reader, const Call *call, unsigned depth);

/* Which lanes of the root the value holds. */
static LaneMap trace_value(RouteReader *reader, LLVMValueRef value, unsigned depth)
{
    Call move = move_behind(reader->facts, value);
    LaneMap map = {.if_inactive = GETS_ANYTHING};
    if (move.value == reader->route->root) {
        for (unsigned lane = 0; lane < MAX_LANES; lane++)
            map.source[lane] = (signed char)lane;
        return map;
    }
    if (move.intrinsic && position_in(reader->route, move.value) < 0)
        trace_call(reader, &move, depth + 1);
    int position = position_in(reader->route, move.value);
    if (position >= 0)
        return reader->maps[position];
    map.unknown = all_lanes(reader->facts);
    return map;
}

static bool trace_call(RouteReader *reader, const Call *call, unsigned depth)
{
    Facts *facts = reader->facts;
    LaneMap map;
    if (depth == MAX_ROUTE_CALLS || LLVMGetInstructionParent(call->value) != reader->block ||
        active_lanes(facts, call->value) != all_lanes(facts) ||
        !read_lane_map(facts, call->value, call->intrinsic, &map))
        return false;
    const LaneMap source = trace_value(reader, operand(call, ROLE_SOURCE), depth);
    bool takes_fill = memchr(map.source, (unsigned char)GETS_FILL, facts->target.wave_size);
    const LaneMap fill = takes_fill ? trace_value(reader, map.fill, depth) : source;
    FOR_EACH_LANE(lane, all_lanes(facts) & ~map.unknown) {
        if (map.source[lane] < 0 && map.source[lane] != GETS_FILL)
            continue;
        const LaneMap *operand_map = map.source[lane] == GETS_FILL ? &fill : &source;
        unsigned from = map.source[lane] == GETS_FILL ? (unsigned)lane : (unsigned)map.source[lane];
        map.source[lane] = operand_map->source[from];
        map.unknown |= (Lanes)has_bit(operand_map->unknown, from) << lane;
    }
    map.fill = NULL;
    map.if_inactive = GETS_ANYTHING;
    Route *route = reader->route;
    if (route->count == MAX_ROUTE_CALLS)
        return false;
    reader->maps[route->count] = map;
    route->calls[route->count++] = *call;
    return true;
}

static bool is_used_only_within(const Route *route, LLVMValueRef value, unsigned casts)
{
    FOR_EACH_USE(use, value) {
        LLVMValueRef user = LLVMGetUser(use);
        if (position_in(route, user) < 0 && !(casts > 0 && opcode_of(user) == LLVMBitCast &&
                                              is_used_only_within(route, user, casts - 1)))
            return false;
    }
    return true;
}

bool read_route(Rewriter *rw, const Call *last, LLVMValueRef root, Route *route)
{
    Facts *facts = facts_of(rw);
    RouteReader reader;
    reader.facts = facts;
    reader.route = route;
    reader.block = LLVMGetInstructionParent(last->value);
    route->root = move_behind(facts, root).value;
    route->count = 0;
    if (!is_in_reachable_block(facts, last->value) || !trace_call(&reader, last, 0))
        return false;
    route->map = reader.maps[route->count - 1];
    for (unsigned i = 0; i + 1 < route->count; i++)
        if (!is_used_only_within(route, route->calls[i].value, 2))
            return false;
    return true;
}

static bool overwrites_source(const Call *call)
{
    return has_operand(call, ROLE_OLD) && operand(call, ROLE_OLD) == operand(call, ROLE_SOURCE);
}

bool copies_root(const Route *route)
{
    return overwrites_source(&route->calls[0]);
}

Cost cost_of_route(Rewriter *rw, const Route *route, const Request *request)
{
    Request inner = *request;
    inner.user_fuses = false;
    inner.guard_size = 0;
    inner.fill = FILL_REGISTER;
    Cost cost = {0};
    for (unsigned i = 0; i < route->count; i++) {
        const Call *call = &route->calls[i];
        bool is_last = i + 1 == route->count;
        cost = add_costs(cost,
                         cost_of_call(rw, call, is_last ? request : &inner, sharing_of(rw, call)));
        unsigned wait = is_last ? 0 : request->costs->dpp_wait + request->costs->delay_slot;
        cost = add_costs(cost,
                         cost_of_size(wait + (overwrites_source(call) ? request->costs->copy : 0)));
    }
    return cost;
}
