/* Decides which trials one function gets, and turns their findings into a verdict. */
#ifndef WAVEFOLD_CHECK_VERDICTS_INQUIRY_H
#define WAVEFOLD_CHECK_VERDICTS_INQUIRY_H

#include "check/verdicts/judge.h"

/* What the user is told about one function. */
typedef struct Report {
    CheckResult result;
    FILE *detail;
    char replay[200];
} Report;

/* Judges the two closures of `judge`, and fills in the counts and texts of `report`. */
CheckVerdict sim_inquire(Judge *judge, const CheckSettings *settings, Report *report);

#endif
