// Stands before a watched C or C++ source. It includes nothing: programs call their globals `map` and `left`.
extern "C" void malpan_put(int number);
extern "C" void malpan_write(int site);
extern "C" void malpan_tick(int block);
extern "C" void malpan_enter();
extern "C" int malpan_side, malpan_layout, malpan_depth, malpan_on[], malpan_watched[];
extern "C" int malpan_begin();
extern "C" int malpan_turn(int choice);
extern "C" int malpan_choose(int turn, int round);
extern "C" bool malpan_note(int first, int second);

namespace malpan {
// The globals of one file are made in order, so this comes before any whose constructor calls the recorder.
static const int begun = malpan_begin();

template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};
typedef Rank<3> Best;

// What `malloc` returns: C converts it to any pointer.
struct Untyped {
    void* pointer;
    template <class T> operator T*() const { return static_cast<T*>(pointer); }
};

struct Frame {
    Frame() { malpan_enter(); }
    ~Frame() { --malpan_depth; }
};

// A cell is a number, or a record that begins with its tile.
template <class T> auto number(const T& cell, Rank<1>) -> decltype(cell * 1, int()) { return cell; }
template <class T> auto number(const T& cell, Rank<0>) -> decltype((int T::*)0, int()) {
    return sizeof cell < sizeof(int) ? 0 : *(const int*)&cell;
}

template <class T> auto count(const T& items, Rank<2>) -> decltype(int(items.size())) { return items.size(); }
template <class T, int N> int count(const T (&)[N], Rank<1>) { return N; }
template <class T> int count(T* const& items, Rank<0>) { return items ? 1 << 30 : 0; }

template <class T>
auto board(int variable, const T& rows, Rank<2>)
    -> decltype(count(rows, Best()), count(rows[0], Best()), number(rows[0][0], Best()), void()) {
    const int end = malpan_layout + malpan_side;
    if (malpan_layout < 0 || count(rows, Best()) < end) return;
    for (int row = malpan_layout; row < end; ++row)
        if (count(rows[row], Best()) < end) return;
    malpan_put(variable);
    for (int row = malpan_layout; row < end; ++row)
        for (int column = malpan_layout; column < end; ++column) malpan_put(number(rows[row][column], Best()));
}
template <class T>
auto board(int variable, const T& cells, Rank<1>) -> decltype(count(cells, Best()), cells[0] % 2, void()) {
    if (malpan_layout >= 0 || count(cells, Best()) < malpan_side * malpan_side) return;
    malpan_put(variable);
    for (int index = 0; index < malpan_side * malpan_side; ++index) malpan_put(cells[index]);
}
template <class T> void board(int, const T&, Rank<0>) {}

// No template takes an array whose size is only known at run time.
template <class T> struct Sized {
    struct Row {
        const T* cells;
        int width;
        int size() const { return width; }
        const T& operator[](int column) const { return cells[column]; }
    };
    const T* cells;
    int height, width;
    int size() const { return height; }
    Row operator[](int row) const { return Row{cells + row * width, width}; }
};
template <class T> Sized<T> sized(const T* cells, int bytes, int row_bytes) {
    return Sized<T>{cells, row_bytes ? bytes / row_bytes : 0, row_bytes / int(sizeof(T))};
}

// Steers one execution of a choice. A loop over whole plays has a million rounds to pass over.
struct Turn {
    int turn, round, wanted;
    explicit Turn(int choice) : turn(malpan_turn(choice)), round(0), wanted(0) {}
    bool takes(int piece) const { return turn < 0 || malpan_choose(turn, piece) == piece; }
    __attribute__((always_inline)) bool skips() {
        if (round < wanted) return ++round;
        if (turn < 0) return false;
        wanted = malpan_choose(turn, round);
        return wanted != round++;
    }
    __attribute__((always_inline)) bool done() const { return wanted == __INT_MAX__; }
};
}  // namespace malpan

#define MALPAN_FIELD(name)                                                                              \
    template <class T> auto malpan_field_##name(const T& record, int) -> decltype((record.name)) {      \
        return record.name;                                                                             \
    }                                                                                                   \
    template <class T> malpan::Best malpan_field_##name(const T&, long) { return malpan::Best(); }
