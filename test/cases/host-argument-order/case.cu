// Host code whose arguments disturb each other gets them in g++'s order.
#include <algorithm>
#include <cstdio>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "numbers.h"

static int counter;
int next() { return ++counter; }
int bump(int* value) { return ++*value; }
int join(int a, int b) { return a * 100 + b; }
int joinAround(int a, const char* text, float scale, int b) { return a * 100 + b + text[0] * scale; }
template <int A, int B> int scaled() { return next() * A + B; }
template <class T> T lcg(T& state) { return state = state * 5 + 1; }
template <class T> int mixed(T state) { return join(lcg(state), lcg(state)); }
Pair operator-(const Pair& x, const Pair& y) { return {x.a - y.a, x.b - y.b}; }
std::string word() { return std::string(next(), 'w'); }
int fail() { next(); throw std::runtime_error("no"); }
int recover() {
  try {
    return join(fail(), next());
  } catch (const std::exception&) {
    return -1;
  }
}

struct Reader {
  const int* at;
  int read() { return *at++; }
  int both() { return join(read(), read()); }
};

struct Sizes {
  static const int kWidth = 7;  // with no definition
};
struct Buffer {
  size_t size;
  Buffer(std::vector<int> items, size_t size) : size(size) {}
};
int joinPast(int a, const int* none, Pair pair, int width, int b) { return a * 100 + b + !none + pair.a + width; }
int popped(std::vector<int>& stack) {
  const int top = stack.back();
  stack.pop_back();
  return top;
}
template <class T> T difference(T (*make)()) { return make() - make(); }

#define SAY(format, ...) printf(format "\n", ##__VA_ARGS__)
#define ANY_POINT make_int2(next(), next())

struct Edge {
  int from, to;
};
struct Node {
  int left, right;
};
Node nodes[8];
int used;
int grow(int depth) {
  if (depth == 0) return -1;
  nodes[used].left = 10 + depth;
  return used++;
}
int ray(float3 origin, Edge edge, int length) { return origin.x * 10000 + edge.to * 100 + length; }
int announce(int step) {
  printf("step %d, ", step);
  return step;
}
const char* shown(int number) {
  static char text[16];
  snprintf(text, sizeof text, "%d", number);
  return text;
}
std::string trail = "t";
size_t extend() { return (trail += "x").size(); }
size_t lengthOf(std::string text, size_t) { return text.size(); }
template <class Action> int after(Action action) { return action(); }

struct Owner {
  int* number = new int;
  Owner() { *number = next(); }
  ~Owner() { delete number; }
};
int operator-(const Owner& x, const Owner& y) { return *x.number - *y.number; }
int joinOwned(const Owner& x, const Owner& y) { return join(*x.number, *y.number); }

struct Numbered {
  int id;
  Numbered(int& count) : id(count++) {}
};
int joinNumbered(Numbered x, Numbered y) { return join(x.id, y.id); }
struct Handle {
  int* count;
  int step() const { return ++*count; }
};
struct Stream {
  virtual int byte() = 0;
  int word() { return byte() + 1000; }
};
struct Counting : Stream {
  int at = 0;
  int byte() override { return ++at; }
};
int keepsAlive(std::shared_ptr<int>, bool wasSet) { return wasSet; }

void throughObjects(Stream&& stream) {
  int count = 0;
  SAY("converted %d", joinNumbered(count, count));
  const Handle one{&count}, other{&count};
  SAY("handles %d", join(one.step(), other.step()));
  SAY("virtual %d", join(stream.byte(), stream.word()));
  auto shared = std::make_shared<int>(1);
  SAY("moved pointer %d", keepsAlive(std::move(shared), shared != nullptr));
}

void operators() {
  throughObjects(Counting());
  SAY("owned %d", joinOwned(Owner(), Owner()));
  SAY("owned operands %d", Owner() - Owner());
  SAY("variable last %d", counter + next());
  SAY("variable first %d", counter - next());
  SAY("compared %d", counter < next());
  SAY("negated %d", -next() + next());
  nodes[used].right = grow(1);
  nodes[used].right = grow(2) + 1;
  SAY("placed %d %d %d", nodes[0].right, nodes[1].right, nodes[2].right);
  Edge edges[2] = {};
  int count = 0;
  edges[count++] = {count, 7};
  SAY("edge %d %d", edges[0].from, edges[0].to);
  SAY("braces %d", ray({float(next()), 0, 0}, {next(), next()}, next()));
  SAY("printed %d", join(announce(1), announce(2)));
  SAY("buffer %s %s", shown(1), shown(2));
  SAY("appended %zu", lengthOf(trail, extend()));
  SAY("lambda first %d", join(after([] { return next(); }), next()));
}

const Pair global(next(), next());

int main() {
  printf("global %d %d\n", global.a, global.b);
  const uchar3 colour = make_uchar3(rand() % 256, rand() % 256, (rand() % 256));
  printf("rand %d %d %d\n", colour.x, colour.y, colour.z);
  printf("next %d %d %d\n", next(), next(), next());
  printf("around %d\n", joinAround(next(), "a", 2, next()));
  printf("templates %d", join(scaled<2, 1>(), scaled<3, 1>()));
  printf(" %d %d\n", mixed(1), mixed(2L));

  int value = 0, low = 10, high = 90;
  printf("read first %d %d\n", bump(&value), value);
  printf("read last %d %d\n", value, bump(&value));
  printf("global read %d %d\n", next(), counter);
  const int data[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  int at = 0;
  printf("steps %d\n", join(data[at++], data[at++]));
  printf("references %d\n", std::make_pair(data[at++], data[at++]).first);
  Reader reader{data};
  printf("reader %d\n", join(reader.read(), reader.read()));
  printf("inside %d\n", reader.both());

  const Pair made(digit(), digit()), drawn = anyPair(), braces{next(), next()}, bounded(between(low, high), between(low, high));
  const Pair apart = anyPair() - anyPair();
  for (const Pair& pair : {made, drawn, braces, bounded, apart, difference(anyPair)}) printf("pair %d %d\n", pair.a, pair.b);
  std::vector<Pair> pairs;
  pairs.emplace_back(next(), next());
  const int2 point = ANY_POINT;
  printf("emplaced %d, macro %d\n", pairs[0].a, point.x);

  std::mt19937 engine(7);
  std::uniform_int_distribution<int> die(1, 60);
  printf("engine %d\n", join(die(engine), die(engine)));
  printf("raw %d\n", join(engine() % 50, engine() % 50));
  auto step = [&] { return ++low; };
  printf("lambda %d\n", join(step(), step()));
  printf("strings %zu\n", std::make_pair(word(), word()).first.size());
  SAY("forwarded %d %d", next(), next());
  SAY("built in %d", difference(next));
  SAY("past %d", joinPast(next(), NULL, {1, 2}, Sizes::kWidth, next()));
  std::vector<int> items(3);
  std::generate(items.begin(), items.end(), [] { return join(digit(), digit()); });
  SAY("popped %d", join(popped(items), popped(items)));
  SAY("moved %zu", Buffer(std::move(items), items.size()).size);
  int sums[high][2] = {{0}};
  SAY("variable array %d", sums[high - 1][1]);
  operators();
  printf("thrown %d\n", join(recover(), next()));
}
