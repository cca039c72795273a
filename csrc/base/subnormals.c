#include "base/subnormals.h"

bool keep_subnormals(FloatMode *mode) {
    mode->changed = flushes_subnormals();
    if (!mode->changed) return true;
    if (fegetenv(&mode->saved) != 0) return false;
    if (fesetenv(FE_DFL_ENV) == 0 && !flushes_subnormals()) return true;
    restore_float_mode(mode);
    return false;
}

void restore_float_mode(const FloatMode *mode) {
    if (mode->changed) (void)fesetenv(&mode->saved);
}
