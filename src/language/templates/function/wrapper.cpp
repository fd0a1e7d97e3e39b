// What C++ adds to wrapper.c, which it follows: references and classes. A class is known by its
// members, so no header is needed.

namespace golfcheck {

// The number for a type, as in wrapper.c. It is 0 for a class.
template <class Type> constexpr int type_of = 0;
template <class Type> constexpr int type_of<const Type> = type_of<Type>;
template <class Type> constexpr int type_of<Type *> = type_of<Type> ? type_of<Type> + GOLFCHECK_POINTER : 0;
#define GOLFCHECK_TYPE(scalar, kind) template <> constexpr int type_of<scalar> = GOLFCHECK_##kind + sizeof(scalar);
GOLFCHECK_SCALARS(GOLFCHECK_TYPE)
GOLFCHECK_TYPE(bool, BOOL)
GOLFCHECK_TYPE(wchar_t, CHAR)
GOLFCHECK_TYPE(char32_t, CHAR)

// The type of a variable to pass for the one parameter of `Function`.
template <class Function> struct Variable;
template <class Type> struct Variable<void(Type)> {
    using type = Type;
    static constexpr bool is_reference = false;
};
template <class Type> struct Variable<void(Type &)> {
    using type = typename Variable<void(Type)>::type;
    static constexpr bool is_reference = true;
};

// Of several overloads that fit, the one with the highest rank is taken.
template <int number> struct Rank : Rank<number - 1> {};
template <> struct Rank<0> {};

template <class Type> void read(Type &variable, golfcheck_value *value);
template <class Type> void write(const Type &variable);

template <class Container>
auto read(Container &container, golfcheck_value *value, Rank<2>)
    -> decltype(void(container.insert(container.end(), *container.begin()))) {
    using Item = typename Container::value_type;
    if constexpr (type_of<Item> != 0) {
        if (value->kind == 's') {
            auto items = (Item *)golfcheck_allocate(value->length * sizeof(Item));
            long count = golfcheck_store_text((char *)items, type_of<Item>, value);
            for (long index = 0; index < count; index++) container.insert(container.end(), items[index]);
            return;
        }
    }
    golfcheck_require(value->kind == '[', "a container is given no list");
    for (golfcheck_value *given = value->items; given; given = given->next) {
        Item item{};
        golfcheck::read(item, given);
        container.insert(container.end(), item);
    }
}

template <class Pair> auto read(Pair &pair, golfcheck_value *value, Rank<1>) -> decltype(void(pair.second)) {
    if (value->kind != '[' || value->length != 2) return golfcheck_require(false, "a pair is given no two items");
    golfcheck::read(pair.first, value->items);
    golfcheck::read(pair.second, value->items->next);
}

template <class Type> void read(Type &variable, golfcheck_value *value, Rank<0>) {
    golfcheck_store((void *)&variable, type_of<Type>, value);
}

template <class Type> void read(Type &variable, golfcheck_value *value) {
    golfcheck::read(variable, value, Rank<2>());
}

template <class Text> auto write(const Text &text, Rank<3>) -> decltype(void(text.substr().data())) {
    golfcheck_write_characters((const char *)text.data(), type_of<typename Text::value_type>, text.size());
}

template <class Container> auto write(const Container &container, Rank<2>) -> decltype(void(container.begin())) {
    golfcheck_fprintf(golfcheck_results, "[\n");
    for (auto item : container) golfcheck::write(item);
    golfcheck_fprintf(golfcheck_results, "]\n");
}

template <class Pair> auto write(const Pair &pair, Rank<1>) -> decltype(void(pair.second)) {
    golfcheck_fprintf(golfcheck_results, "[\n");
    golfcheck::write(pair.first);
    golfcheck::write(pair.second);
    golfcheck_fprintf(golfcheck_results, "]\n");
}

template <class Type> void write(const Type &variable, Rank<0>) {
    golfcheck_write(&variable, type_of<Type>);
}

template <class Type> void write(const Type &variable) {
    golfcheck::write(variable, Rank<3>());
}

// Declares the next parameter. A class or a reference can hold a result, and needs no pointer for it.
template <class Parameter, class Type> void add(Type &variable) {
    golfcheck_parameter *parameter = golfcheck_add(&variable, type_of<Type>);
    if (!type_of<Type>)
        parameter->read = [](void *address, golfcheck_value *value) { golfcheck::read(*(Type *)address, value); };
    if (!type_of<Type> || Parameter::is_reference)
        parameter->write = [](void *address) { golfcheck::write(*(Type *)address); };
}

template <class Call> auto finish(Call call, Rank<1>) -> decltype(golfcheck::write(call())) {
    auto returned = call();
    if (!golfcheck_write_other_result()) golfcheck::write(returned);
}

template <class Call> void finish(Call call, Rank<0>) {
    call();
    if (!golfcheck_write_other_result()) golfcheck_write(0, 0);
}

// An exception ends the process, whose last words name it. What was printed before it counts.
template <class Call> void call(int groups, Call call) {
    try {
        if (golfcheck_fill(groups)) golfcheck::finish(call, Rank<1>());
    } catch (...) {
        golfcheck_fflush(0);
        throw;
    }
}

}
