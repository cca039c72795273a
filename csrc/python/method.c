#include "python/method.h"

#include "batch/block.h"

PyObject *raise_flushing(void) {
    PyErr_SetString(PyExc_RuntimeError,
                    "another library has set the processor to flush subnormal floats to zero, and "
                    "swept, which cannot be exact that way, could not turn it off");
    return NULL;
}

PyObject *call_with_subnormals(PyObject *self, CALL_PARAMETERS, const Method *method) {
    RETURN_WITH_SUBNORMALS(method->function(self, args, nargs, kwnames));
}

// `text` is a list of char.
static void append(List *text, const char *part) {
    size_t length = strlen(part);
    text->failed |= !list_reserve(text, length + 1, 1);
    if (text->failed) return;
    memcpy((char *)text->items + text->count, part, length + 1);
    text->count += length;
}

static void append_number(List *text, double number) {
    char *digits = PyOS_double_to_string(number, 'r', 0, 0, NULL);
    text->failed |= !digits;
    if (digits) append(text, digits);
    PyMem_Free(digits);
}

static void append_default(List *text, const Parameter *parameter) {
    const double *numbers = parameter->fallback;
    if (parameter->traits & (OR_NONE | OR_ELLIPSIS)) {
        append(text, parameter->traits & OR_NONE ? "None" : "...");
    } else if (parameter->kind == VALUE_FLAG) {
        append(text, numbers[0] != 0 ? "True" : "False");
    } else if (parameter->kind == VALUE_CHOICE) {
        append(text, "'");
        append(text, parameter->choices[(int)numbers[0]]);
        append(text, "'");
    } else if (value_width(parameter->kind) == 2) {
        append(text, "(");
        append_number(text, numbers[0]);
        append(text, ", ");
        append_number(text, numbers[1]);
        append(text, ")");
    } else {
        append_number(text, numbers[0]);
    }
}

// In the form that inspect.signature reads. NULL without memory.
static const char *docstring(const Method *method, const char *receiver) {
    List text = {0};
    append(&text, method->name);
    append(&text, "(");
    append(&text, receiver);
    bool by_keyword = false;
    for (int i = 0; i < method->parameters->count; i++) {
        const Parameter *parameter = &method->parameters->rows[i];
        bool positional = parameter->traits & (REQUIRED | POSITIONAL);
        append(&text, positional || by_keyword ? ", " : ", *, ");
        by_keyword = !positional;
        append(&text, parameter->name);
        if (parameter->traits & REQUIRED) continue;
        append(&text, "=");
        append_default(&text, parameter);
    }
    if (method->extras && !by_keyword) append(&text, ", *");
    if (method->extras & TAKES_OUT) append(&text, ", out=None");
    if (method->extras & TAKES_THREADS) append(&text, ", threads=None");
    append(&text, ")\n--\n\n");
    append(&text, method->doc);
    if (text.failed) list_free(&text);
    return text.items;
}

static bool add_definition(List *table, PyMethodDef definition) {
    PyMethodDef *place = list_push(table, sizeof *place);
    if (place) *place = definition;
    return place || PyErr_NoMemory();
}

static bool add_method(List *table, const Method *method, const char *receiver) {
    int inputs = 0, width = 0;
    for (int i = 0; i < method->parameters->count; i++) {
        const Parameter *parameter = &method->parameters->rows[i];
        if (!(parameter->traits & PER_ROW)) continue;
        inputs++;
        width += value_width(parameter->kind);
    }
    if (inputs > MAX_INPUTS || width > MAX_ROW_WIDTH)
        return PyErr_Format(PyExc_SystemError, "%s needs a higher MAX_INPUTS or MAX_ROW_WIDTH",
                            method->name) != NULL;
    const char *doc = docstring(method, receiver);
    if (!doc) return PyErr_NoMemory() != NULL;
    return add_definition(table,
                          (PyMethodDef){method->name, (PyCFunction)(void (*)(void))method->function,
                                        METH_FASTCALL | METH_KEYWORDS, doc});
}

PyMethodDef *method_table(const Method *const *const *lists, const PyMethodDef *others,
                          const char *receiver) {
    List table = {0};
    bool made = true;
    for (; *lists; lists++)
        for (const Method *const *method = *lists; made && *method; method++)
            made = add_method(&table, *method, receiver);
    for (; made && others->ml_name; others++) made = add_definition(&table, *others);
    if (!made || !add_definition(&table, *others)) list_free(&table);
    return table.items;
}
