/* Answers each line of requests with a line of JSON: for each contender, its best time and a sample
 * of its results. The first line that it prints lists the back ends, the one in use first.
 *
 * Usage: lanewise_bench [BACKEND [CONTENDER]] */
#include "bench.hpp"

#include <algorithm>
#include <chrono>
#include <iostream>
#include <lanewise.h>
#include <sstream>

constexpr double BATCH_NS = 2e6;
constexpr int ROUNDS = 4;
constexpr size_t SAMPLES = 61;

static std::multimap<std::string, Contender> &contenders() {
  static std::multimap<std::string, Contender> all;
  return all;
}

Entry::Entry(const char *name, Contender contender) { contenders().emplace(name, contender); }

static double time_batch(const Run &run, size_t calls) {
  const auto start = std::chrono::steady_clock::now();
  for (size_t call = 0; call < calls; call++) {
    run();
  }
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

struct Timing {
  std::string name, samples;
  Run run;
  size_t calls = 1;
  double best = 1e300;
};

/* Runs once into a cleared result, so that nobody is credited with another's answer. */
static std::string sample(const Run &run, Array &out) {
  const auto position = [&](size_t index) { return index * (out.length - 1) / (SAMPLES - 1); };
  for (size_t index = 0; index < SAMPLES; index++) {
    out.set(position(index), 0);
  }
  run();
  std::ostringstream list;
  list.precision(9);
  for (size_t index = 0; index < SAMPLES; index++) {
    list << (index ? "," : "") << out.get(position(index));
  }
  return list.str();
}

static std::vector<Timing> race(Work &work, const std::string &only) {
  std::vector<Timing> timings;
  for (const auto &[name, contender] : contenders()) {
    if (const Run run = only.empty() || only == name ? contender(work) : Run{}) {
      Timing &timing = timings.emplace_back(Timing{name, sample(run, work.out), run});
      while (time_batch(run, timing.calls) < BATCH_NS) {
        timing.calls *= 2;
      }
    }
  }
  for (int round = 0; round < ROUNDS; round++) {
    for (Timing &timing : timings) {
      timing.best = std::min(timing.best, time_batch(timing.run, timing.calls) / timing.calls);
    }
  }
  return timings;
}

int main(int argc, char **argv) {
  if (argc > 1 && lw_set_backend(argv[1]) != LW_OK) {
    std::cerr << argv[1] << ": " << lw_status_message(LW_ERROR_BACKEND) << '\n';
    return 1;
  }
  std::cout << "[\"" << lw_backend() << '"';
  for (size_t index = 0; lw_available_backend(index); index++) {
    std::cout << ",\"" << lw_available_backend(index) << '"';
  }
  std::cout << ']' << std::endl;

  for (std::string line; std::getline(std::cin, line);) {
    std::istringstream request(line);
    Work work = read_work(request);
    const char *separator = "";
    std::cout << '{';
    for (const Timing &timing : race(work, argc > 2 ? argv[2] : "")) {
      std::cout << separator << '"' << timing.name << "\":{\"time\":" << timing.best
                << ",\"samples\":[" << timing.samples << "]}";
      separator = ",";
    }
    std::cout << '}' << std::endl;
  }
}
