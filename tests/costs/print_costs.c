/* print_costs PROCESSOR WAVE_SIZE: prints what the cost model says of it, for table.py. */
#include "target/cost.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_REGISTERS = 256
};

int main(int argc, char **argv)
{
    const Processor *processor = argc == 3 ? find_processor(text_of(argv[1])) : NULL;
    if (!processor) {
        (void)fputs("usage: print_costs PROCESSOR WAVE_SIZE\n", stderr);
        return 2;
    }
    Text features = text_of(strcmp(argv[2], "32") == 0 ? "+wavefrontsize32" : "+wavefrontsize64");
    Target target = make_target(processor, features, (Text){0});
    const CostTable *costs = costs_of(&target);
#define COST(name, ...) printf(#name " %g\n", costs->name / (double)INSTRUCTION);
#include "target/costs.def"
#undef COST
    for (unsigned registers = 1; registers <= MAX_REGISTERS; registers++)
        printf("waves_%u %u\n", registers, waves_for_registers(&target, registers));
    return 0;
}
