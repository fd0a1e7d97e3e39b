// Calls a C or C++ function once for each case. The protocol is in src/executor/function.rs, and
// the form of values in src/value/wire.rs. The command line names the row's styles that apply.
//
// The answer follows this text in one file, and then `golfcheck_call`, which the harness writes.
// So that the answer gets no declaration for free, there is no header, and every name has a prefix.

#pragma GCC push_options
#pragma GCC optimize("O0")

#define GOLFCHECK_QUOTED(text) #text
#define GOLFCHECK_SYMBOL(prefix, name) __asm__(GOLFCHECK_QUOTED(prefix) #name)
#define GOLFCHECK_LIBC(name) GOLFCHECK_SYMBOL(__USER_LABEL_PREFIX__, name)
long golfcheck_read(int, void *, long) GOLFCHECK_LIBC(read);
long golfcheck_lseek(int, long, int) GOLFCHECK_LIBC(lseek);
void *golfcheck_fdopen(int, const char *) GOLFCHECK_LIBC(fdopen);
int golfcheck_dprintf(int, const char *, ...) GOLFCHECK_LIBC(dprintf);
int golfcheck_fprintf(void *, const char *, ...) GOLFCHECK_LIBC(fprintf);
long golfcheck_fwrite(const void *, long, long, void *) GOLFCHECK_LIBC(fwrite);
int golfcheck_fflush(void *) GOLFCHECK_LIBC(fflush);
void golfcheck_setbuf(void *, char *) GOLFCHECK_LIBC(setbuf);
long golfcheck_strtol(const char *, char **, int) GOLFCHECK_LIBC(strtol);
double golfcheck_strtod(const char *, char **) GOLFCHECK_LIBC(strtod);
#ifdef __APPLE__
extern void *golfcheck_stdout GOLFCHECK_LIBC(__stdoutp);
#else
extern void *golfcheck_stdout GOLFCHECK_LIBC(stdout);
#endif

// A type is a number: the size of its scalar, plus its kind, plus `POINTER` for each star.
enum {
    GOLFCHECK_SIZE = 0xff,
    GOLFCHECK_SIGNED = 0x100,
    GOLFCHECK_UNSIGNED = 0x200,
    GOLFCHECK_CHAR = 0x300,
    GOLFCHECK_BOOL = 0x400,
    GOLFCHECK_FLOAT = 0x500,
    GOLFCHECK_VOID = 0x600,
    GOLFCHECK_KIND = 0xf00,
    GOLFCHECK_POINTER = 0x1000,
};
#define GOLFCHECK_SCALARS(each)                                                                    \
    each(char, CHAR) each(signed char, SIGNED) each(unsigned char, UNSIGNED)                       \
    each(short, SIGNED) each(unsigned short, UNSIGNED) each(int, SIGNED) each(unsigned, UNSIGNED)  \
    each(long, SIGNED) each(unsigned long, UNSIGNED) each(long long, SIGNED)                       \
    each(unsigned long long, UNSIGNED) each(__int128, SIGNED) each(unsigned __int128, UNSIGNED)    \
    each(float, FLOAT) each(double, FLOAT) each(long double, FLOAT)

enum {
    GOLFCHECK_MOST_PARAMETERS = 64,
    GOLFCHECK_BUFFER_SIZE = 1 << 20,
    // Zeros after an argument, into which a function may let it grow.
    GOLFCHECK_ROOM = 4096,
    // A buffer is filled with this byte, where it must show how much was written.
    GOLFCHECK_UNWRITTEN = 0xa5,
};

// One value of a request.
typedef struct golfcheck_value {
    char kind;
    // The bytes of a text, or the spelling of a scalar.
    char *text;
    // In bytes or in items.
    long length;
    struct golfcheck_value *items, *next;
} golfcheck_value;

// A variable that is passed to the function.
typedef struct {
    void *address;
    int type;
    // Only a C++ class has these.
    void (*read)(void *, golfcheck_value *);
    void (*write)(void *);
    // What it was given, if anything.
    golfcheck_value *value;
    // The array that it points to.
    char *items;
    int item_type;
} golfcheck_parameter;

// All that belongs to one call.
static struct {
    long used_memory;
    char *unread;
    int groups, result_argument;
    golfcheck_value *arguments;
    golfcheck_parameter parameters[GOLFCHECK_MOST_PARAMETERS];
    int parameter_count, filled_count;
    // The parameter that holds the result, where that is not returned.
    golfcheck_parameter *result;
    // Why the function cannot take the arguments.
    const char *misfit;
} golfcheck_state;

// Static memory has low addresses, so that an `int` can hold a pointer into it.
static char golfcheck_memory[1 << 28] __attribute__((aligned(16)));
static char **golfcheck_styles;
static void *golfcheck_results;

static int golfcheck_has_style(const char *name) {
    for (char **style = golfcheck_styles; *style; style++)
        if (!__builtin_strcmp(*style, name)) return 1;
    return 0;
}

static void golfcheck_require(int holds, const char *misfit) {
    if (!holds && !golfcheck_state.misfit) golfcheck_state.misfit = misfit;
}

// The memory is zeroed, and so are some bytes on either side.
static char *golfcheck_allocate(long size) {
    char *start = golfcheck_memory + golfcheck_state.used_memory;
    long padded_size = (size + 47) / 16 * 16;
    golfcheck_state.used_memory += padded_size;
    if (golfcheck_state.used_memory > (long)sizeof golfcheck_memory) __builtin_abort();
    __builtin_memset(start, 0, padded_size);
    return start + 16;
}

static char *golfcheck_line(void) {
    char *line = golfcheck_state.unread;
    char *end = __builtin_strchr(line, '\n');
    *end = 0;
    golfcheck_state.unread = end + 1;
    return line;
}

// Reads values up to the end of a list or of the request, and counts them.
static golfcheck_value *golfcheck_parse(long *count) {
    golfcheck_value *first = 0, **place = &first;
    while (*golfcheck_state.unread) {
        char *line = golfcheck_line();
        if (*line == ']') break;
        golfcheck_value *value = (golfcheck_value *)golfcheck_allocate(sizeof *value);
        value->kind = *line;
        value->text = line + 1;
        if (value->kind == '[') value->items = golfcheck_parse(&value->length);
        if (value->kind == 's') {
            value->length = golfcheck_strtol(value->text, 0, 10);
            value->text = golfcheck_state.unread;
            golfcheck_state.unread += value->length;
        }
        *place = value;
        place = &value->next;
        ++*count;
    }
    return first;
}

static void golfcheck_read_request(void) {
    __builtin_memset(&golfcheck_state, 0, sizeof golfcheck_state);
    long size = golfcheck_lseek(0, 0, 2);
    golfcheck_lseek(0, 0, 0);
    golfcheck_state.unread = golfcheck_allocate(size);
    golfcheck_read(0, golfcheck_state.unread, size);
    golfcheck_state.groups = 1;
    for (char *sizes = golfcheck_line(); *sizes; sizes++) golfcheck_state.groups += *sizes == ' ';
    char *numbers = golfcheck_line();
    int may_be_endless = golfcheck_strtol(numbers, &numbers, 10) > 0;
    if (may_be_endless) golfcheck_setbuf(golfcheck_stdout, 0);
    golfcheck_state.result_argument = golfcheck_strtol(numbers, 0, 10);
    long count = 0;
    golfcheck_state.arguments = golfcheck_parse(&count);
}

static long golfcheck_size_of(int type) {
    return type >= GOLFCHECK_POINTER ? sizeof(void *) : type & GOLFCHECK_SIZE;
}

static __int128 golfcheck_load_integer(const void *place, int type) {
    unsigned __int128 bits = 0;
    int spare_bits = 128 - 8 * golfcheck_size_of(type);
    __builtin_memcpy(&bits, place, golfcheck_size_of(type));
    if ((type & GOLFCHECK_KIND) == GOLFCHECK_UNSIGNED) return bits;
    return (__int128)(bits << spare_bits) >> spare_bits;
}

static void golfcheck_store_integer(void *place, int type, __int128 number) {
    __builtin_memcpy(place, &number, golfcheck_size_of(type));
    int kind = type & GOLFCHECK_KIND;
    int is_whole = golfcheck_load_integer(place, type) == number;
    if (kind == GOLFCHECK_UNSIGNED) is_whole &= number >= 0;
    if (kind == GOLFCHECK_BOOL) is_whole &= number == 0 || number == 1;
    golfcheck_require(is_whole, "an integer does not fit in its parameter's type");
}

static __int128 golfcheck_integer_of(golfcheck_value *value) {
    if (value->kind == 'b') return *value->text == 't';
    int sign = *value->text == '-' ? -1 : 1;
    __int128 number = 0;
    for (char *digit = value->text + (sign < 0); *digit; digit++)
        number = number * 10 + sign * (*digit - '0');
    return number;
}

static void golfcheck_store_float(void *place, int type, golfcheck_value *value) {
    double number = golfcheck_strtod(value->text, 0);
    long double stored = number;
    if (golfcheck_size_of(type) == sizeof(float)) stored = *(float *)place = number;
    else if (golfcheck_size_of(type) == sizeof(double)) *(double *)place = number;
    else *(long double *)place = number;
    if (value->kind == 'i')
        golfcheck_require(stored == golfcheck_integer_of(value), "an integer does not fit in a float");
}

// The type of an array's items. A pointer in an `int` or a `void*` does not state one.
static int golfcheck_item_type(int type, golfcheck_value *value) {
    if (type >= GOLFCHECK_POINTER && (type & GOLFCHECK_KIND) != GOLFCHECK_VOID)
        return type - GOLFCHECK_POINTER;
    if (!value || value->kind == 's') return GOLFCHECK_CHAR + 1;
    char kind = value->items ? value->items->kind : 'i';
    if (kind == 's' || kind == '[') return GOLFCHECK_POINTER + GOLFCHECK_VOID;
    return kind == 'f' ? GOLFCHECK_FLOAT + sizeof(double) : GOLFCHECK_SIGNED + sizeof(int);
}

// Stores text as bytes, or as code points where the items are wider. Returns their number.
static long golfcheck_store_text(char *items, int type, golfcheck_value *value) {
    long size = golfcheck_size_of(type), count = 0;
    golfcheck_require(type < GOLFCHECK_FLOAT, "the parameter's type cannot hold text");
    if (size == 1) {
        __builtin_memcpy(items, value->text, value->length);
        return value->length;
    }
    for (long index = 0; index < value->length;) {
        int code = (unsigned char)value->text[index++];
        int more_bytes = (code >= 0xc0) + (code >= 0xe0) + (code >= 0xf0);
        if (more_bytes) code &= 0x3f >> more_bytes;
        while (more_bytes--) code = code << 6 | (value->text[index++] & 0x3f);
        golfcheck_store_integer(items + size * count++, type, code);
    }
    return count;
}

static void golfcheck_store(void *place, int type, golfcheck_value *value);

// Makes an array that ends in 0, and counts its items.
static char *golfcheck_array(int type, golfcheck_value *value, long room, long *count) {
    long size = golfcheck_size_of(type);
    char *items = golfcheck_allocate(size * (value->length + room));
    *count = value->length;
    if (value->kind == 's') {
        int has_nul = __builtin_memchr(value->text, 0, value->length) != 0;
        golfcheck_require(!has_nul, "a C string cannot hold text with a NUL in it");
        *count = golfcheck_store_text(items, type, value);
    }
    char *place = items;
    for (golfcheck_value *item = value->items; item; item = item->next, place += size)
        golfcheck_store(place, type, item);
    return items;
}

static void golfcheck_store_address(void *place, int type, char *address) {
    int is_wide_enough = type >= GOLFCHECK_POINTER || golfcheck_size_of(type) >= 4;
    int is_float = type < GOLFCHECK_POINTER && (type & GOLFCHECK_KIND) == GOLFCHECK_FLOAT;
    golfcheck_require(is_wide_enough && !is_float, "a parameter that needs a pointer is none");
    golfcheck_store_integer(place, golfcheck_size_of(type) + GOLFCHECK_UNSIGNED, (long)address);
}

// Whether a value is one character, for a variable that takes it as its code.
static int golfcheck_is_character(int type, golfcheck_value *value) {
    int takes_code = golfcheck_size_of(type) == 1 || golfcheck_has_style("code");
    return value->kind == 's' && value->length == 1 && type < GOLFCHECK_FLOAT && takes_code;
}

static void golfcheck_store(void *place, int type, golfcheck_value *value) {
    long count;
    if (!(type & GOLFCHECK_KIND)) {
        golfcheck_require(0, "golfcheck cannot make a value of a parameter's type");
    } else if (golfcheck_is_character(type, value)) {
        golfcheck_store_integer(place, type, *value->text);
    } else if (value->kind == 's' || value->kind == '[') {
        char *items = golfcheck_array(golfcheck_item_type(type, value), value, 1, &count);
        golfcheck_store_address(place, type, items);
    } else if (type >= GOLFCHECK_POINTER) {
        golfcheck_require(0, "a number is given for a pointer");
    } else if ((type & GOLFCHECK_KIND) == GOLFCHECK_FLOAT && value->kind != 'b') {
        golfcheck_store_float(place, type, value);
    } else if (value->kind == 'f' || (type & GOLFCHECK_KIND) == GOLFCHECK_FLOAT) {
        golfcheck_require(0, "a parameter's type is for another kind of number");
    } else {
        golfcheck_store_integer(place, type, golfcheck_integer_of(value));
    }
}

// Declares the next parameter. One that is not filled later is 0.
static golfcheck_parameter *golfcheck_add(void *address, int type) {
    golfcheck_parameter *parameter = golfcheck_state.parameters + golfcheck_state.parameter_count++;
    parameter->address = address;
    parameter->type = type;
    __builtin_memset(address, 0, golfcheck_size_of(type));
    return parameter;
}

static golfcheck_parameter *golfcheck_next_parameter(void) {
    static __int128 nowhere;
    static golfcheck_parameter missing = {&nowhere, GOLFCHECK_SIGNED + sizeof(long)};
    if (golfcheck_state.filled_count < golfcheck_state.parameter_count)
        return golfcheck_state.parameters + golfcheck_state.filled_count++;
    golfcheck_require(0, "the function has too few parameters");
    return &missing;
}

static void golfcheck_give_length(long length) {
    golfcheck_parameter *parameter = golfcheck_next_parameter();
    int is_integer = parameter->type && parameter->type < GOLFCHECK_FLOAT;
    golfcheck_require(is_integer, "the parameter for a length is no integer");
    golfcheck_store_integer(parameter->address, parameter->type, length);
}

static golfcheck_parameter *golfcheck_give(golfcheck_value *value) {
    int is_list = value->kind == '[';
    if (is_list && golfcheck_has_style("length-first")) golfcheck_give_length(value->length);
    golfcheck_parameter *parameter = golfcheck_next_parameter();
    int type = parameter->type;
    parameter->value = value;
    if (parameter->read) {
        parameter->read(parameter->address, value);
        return parameter;
    }
    if (!type || (!is_list && value->kind != 's') || golfcheck_is_character(type, value)) {
        golfcheck_store(parameter->address, type, value);
        return parameter;
    }
    long count;
    parameter->item_type = golfcheck_item_type(type, value);
    parameter->items = golfcheck_array(parameter->item_type, value, value->length + GOLFCHECK_ROOM, &count);
    golfcheck_store_address(parameter->address, type, parameter->items);
    if (!is_list) {
        if (golfcheck_has_style("text-length")) golfcheck_give_length(count);
    } else if (golfcheck_has_style("end")) {
        golfcheck_parameter *end = golfcheck_next_parameter();
        char *address = parameter->items + count * golfcheck_size_of(parameter->item_type);
        golfcheck_store_address(end->address, end->type, address);
    } else if (!golfcheck_has_style("length-first") && !golfcheck_has_style("zero")) {
        golfcheck_give_length(count);
    }
    return parameter;
}

static void golfcheck_give_buffer(void) {
    golfcheck_parameter *parameter = golfcheck_state.result = golfcheck_next_parameter();
    if (parameter->write) return;
    parameter->item_type = golfcheck_item_type(parameter->type, 0);
    parameter->items = golfcheck_allocate(GOLFCHECK_BUFFER_SIZE);
    if (golfcheck_has_style("written"))
        __builtin_memset(parameter->items, GOLFCHECK_UNWRITTEN, GOLFCHECK_BUFFER_SIZE);
    golfcheck_store_address(parameter->address, parameter->type, parameter->items);
}

// Deals the arguments out to the parameters. Returns whether the function can be called.
static int golfcheck_fill(int groups) {
    golfcheck_require(groups == golfcheck_state.groups, "the function takes its arguments in other groups");
    if (golfcheck_has_style("buffer-first")) golfcheck_give_buffer();
    int number = 0;
    for (golfcheck_value *value = golfcheck_state.arguments; value; value = value->next) {
        golfcheck_parameter *parameter = golfcheck_give(value);
        if (++number == golfcheck_state.result_argument) golfcheck_state.result = parameter;
    }
    if (golfcheck_has_style("buffer") || golfcheck_has_style("written")) golfcheck_give_buffer();
    if (golfcheck_has_style("first-item")) {
        golfcheck_state.result = golfcheck_state.parameters;
        golfcheck_require(golfcheck_state.result->items != 0, "the first parameter is no array");
    }
    return !golfcheck_state.misfit;
}

static void golfcheck_write_text(const char *bytes, long length) {
    golfcheck_fprintf(golfcheck_results, "s%ld\n", length);
    golfcheck_fwrite(bytes, 1, length, golfcheck_results);
}

// Writes bytes as they are, and wider items as UTF-8.
static void golfcheck_write_characters(const char *items, int type, long count) {
    long size = golfcheck_size_of(type), length = 0;
    char *bytes = golfcheck_allocate(4 * count);
    for (long index = 0; index < count; index++) {
        int code = golfcheck_load_integer(items + size * index, type);
        int more_bytes = size == 1 ? 0 : (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
        bytes[length++] = more_bytes ? 0xff80 >> more_bytes | code >> 6 * more_bytes : code;
        while (more_bytes--) bytes[length++] = 0x80 | (code >> 6 * more_bytes & 0x3f);
    }
    golfcheck_write_text(bytes, length);
}

static void golfcheck_write_integer(const void *place, int type) {
    __int128 number = golfcheck_load_integer(place, type);
    int is_negative = number < 0 && (type & GOLFCHECK_KIND) != GOLFCHECK_UNSIGNED;
    unsigned __int128 rest = is_negative ? -(unsigned __int128)number : number;
    char digits[41] = {0}, *start = digits + 40;
    do *--start = '0' + rest % 10;
    while (rest /= 10);
    golfcheck_fprintf(golfcheck_results, "i%s%s\n", is_negative ? "-" : "", start);
}

// Writes no more digits than it takes to read the number back.
static void golfcheck_write_float(const void *place, int type) {
    long size = golfcheck_size_of(type);
    double number = size == 4 ? *(float *)place : size == 8 ? *(double *)place : *(long double *)place;
    char spelling[32];
    for (int digits = 15; digits <= 17; digits++) {
        __builtin_snprintf(spelling, sizeof spelling, "%.*g", digits, number);
        if (golfcheck_strtod(spelling, 0) == number) break;
    }
    golfcheck_fprintf(golfcheck_results, "f%s\n", spelling);
}

static void golfcheck_write(const void *place, int type);

static void golfcheck_write_list(const char *items, int type, long count) {
    golfcheck_fprintf(golfcheck_results, "[\n");
    for (long index = 0; index < count; index++) golfcheck_write(items + index * golfcheck_size_of(type), type);
    golfcheck_fprintf(golfcheck_results, "]\n");
}

// Writes an array up to the first item that is all `end_byte`.
static void golfcheck_write_array(const char *items, int type, int end_byte, int is_text) {
    long size = golfcheck_size_of(type), count = 0;
    char end[16];
    __builtin_memset(end, end_byte, sizeof end);
    while (__builtin_memcmp(items + size * count, end, size)) count++;
    is_text |= size == 1 || golfcheck_has_style("characters");
    if (is_text && type < GOLFCHECK_BOOL) golfcheck_write_characters(items, type, count);
    else golfcheck_write_list(items, type, count);
}

static void golfcheck_write(const void *place, int type) {
    int kind = type & GOLFCHECK_KIND;
    if (!kind || (type >= GOLFCHECK_POINTER && !*(char **)place)) {
        golfcheck_fprintf(golfcheck_results, "n\n");
    } else if (type >= GOLFCHECK_POINTER) {
        golfcheck_write_array(*(char **)place, golfcheck_item_type(type, 0), 0, 0);
    } else if (kind == GOLFCHECK_FLOAT) {
        golfcheck_write_float(place, type);
    } else if (kind == GOLFCHECK_BOOL) {
        golfcheck_fprintf(golfcheck_results, *(char *)place ? "btrue\n" : "bfalse\n");
    } else if (kind == GOLFCHECK_CHAR || golfcheck_has_style("characters")) {
        golfcheck_write_characters((const char *)place, type, 1);
    } else {
        golfcheck_write_integer(place, type);
    }
}

static void golfcheck_write_parameter(golfcheck_parameter *parameter) {
    golfcheck_value *value = parameter->value;
    if (parameter->write) {
        parameter->write(parameter->address);
    } else if (!parameter->items) {
        golfcheck_write(parameter->address, parameter->type);
    } else if (golfcheck_has_style("first-item")) {
        golfcheck_write(parameter->items, parameter->item_type);
    } else if (value && value->kind == '[') {
        golfcheck_write_list(parameter->items, parameter->item_type, value->length);
    } else {
        int end_byte = golfcheck_has_style("written") ? GOLFCHECK_UNWRITTEN : 0;
        golfcheck_write_array(parameter->items, parameter->item_type, end_byte, value != 0);
    }
}

// Writes the result, unless it is what the function returned. Returns whether it did.
static int golfcheck_write_other_result(void) {
    golfcheck_fflush(0);
    int has_printed = golfcheck_lseek(1, 0, 2) > 0;
    if (has_printed) golfcheck_write(0, 0);
    else if (golfcheck_state.result) golfcheck_write_parameter(golfcheck_state.result);
    return has_printed || golfcheck_state.result;
}

#ifndef __cplusplus
#define GOLFCHECK_TYPES(scalar, kind)                                                              \
    scalar: GOLFCHECK_##kind + sizeof(scalar),                                                     \
    scalar *: GOLFCHECK_##kind + sizeof(scalar) + GOLFCHECK_POINTER,                               \
    const scalar *: GOLFCHECK_##kind + sizeof(scalar) + GOLFCHECK_POINTER,                         \
    scalar **: GOLFCHECK_##kind + sizeof(scalar) + 2 * GOLFCHECK_POINTER,                          \
    const scalar **: GOLFCHECK_##kind + sizeof(scalar) + 2 * GOLFCHECK_POINTER,
#define GOLFCHECK_TYPE_OF(variable)                                                                \
    _Generic(variable, GOLFCHECK_SCALARS(GOLFCHECK_TYPES) GOLFCHECK_TYPES(_Bool, BOOL)             \
             void *: GOLFCHECK_VOID + GOLFCHECK_POINTER, default: 0)
#define GOLFCHECK_ADD(variable) golfcheck_add((void *)&variable, GOLFCHECK_TYPE_OF(variable));
#define GOLFCHECK_IS_VOID(call) __builtin_types_compatible_p(__typeof__(call), void)
#define GOLFCHECK_CALL(call)                                                                       \
    if (!golfcheck_fill(1)) return;                                                                \
    __auto_type golfcheck_returned = __builtin_choose_expr(GOLFCHECK_IS_VOID(call), (call, (void *)0), call); \
    golfcheck_finish(&golfcheck_returned, GOLFCHECK_TYPE_OF(golfcheck_returned));

static void golfcheck_finish(const void *returned, int type) {
    if (golfcheck_write_other_result()) return;
    if (golfcheck_has_style("address") && type && type < GOLFCHECK_CHAR) {
        char *text = (char *)(long)golfcheck_load_integer(returned, type);
        golfcheck_write(&text, GOLFCHECK_CHAR + 1 + GOLFCHECK_POINTER);
    } else {
        golfcheck_write(returned, type);
    }
}
#endif

// In C it has the function's own parameters, as variables of the right types. So it is called with
// enough words for them to have a place on the stack.
extern void (*volatile golfcheck_call)(long, ...);
#define GOLFCHECK_EIGHT_WORDS 0L, 0L, 0L, 0L, 0L, 0L, 0L, 0L

int main(int count, char **words) {
    golfcheck_styles = words + 1;
    golfcheck_results = golfcheck_fdopen(4, "w");
    const char *reply = "ready for values";
    char signal;
    while (golfcheck_dprintf(3, "%s\n", reply) > 0 && golfcheck_read(3, &signal, 1) == 1) {
        golfcheck_read_request();
        golfcheck_call(GOLFCHECK_EIGHT_WORDS, GOLFCHECK_EIGHT_WORDS, GOLFCHECK_EIGHT_WORDS, GOLFCHECK_EIGHT_WORDS);
        golfcheck_fflush(0);
        if (golfcheck_state.misfit) golfcheck_dprintf(2, "%s\n", golfcheck_state.misfit);
        reply = golfcheck_state.misfit ? "unfit" : "value";
    }
    return 0;
}

#pragma GCC pop_options
#define main golfcheck_main
