/* Workspaces and Fourier tables are made ahead, as a caller in a loop would. */
#include "lanewise.hpp"

#include <memory>

using Memory = std::shared_ptr<char[]>;

/* What a call is given. It lives as long as the function that is timed. */
struct Call {
  std::vector<lw_tensor> inputs;
  lw_tensor out;
  lw_options options;
  Memory workspace, table_memory;
  const lw_fft_tables *tables;
  size_t count;

  void reserve(size_t size) {
    workspace = Memory(new char[size]);
    options.workspace = workspace.get();
    options.workspace_size = size;
  }

  template <class... Arguments> Run plainly(auto function, Arguments... arguments) {
    return [=, this] { check(function(arguments..., &options)); };
  }

  template <class... Arguments>
  Run with_workspace(auto function, auto size_of, Arguments... arguments) {
    reserve(size_of(arguments..., &options));
    return plainly(function, arguments...);
  }

  void make_tables(lw_fft_kind kind, size_t length) {
    const size_t size = lw_fft_tables_size(kind, out.dtype, length);
    table_memory = Memory(new char[size]);
    check(lw_fft_make_tables(kind, out.dtype, length, table_memory.get(), size, &tables));
    reserve(lw_fft_workspace_size(tables));
  }
};

static Run resize(Call &call, lw_filter filter) {
  lw_tensor &x = call.inputs[0];
  x.scale = call.out.scale = x.dtype == LW_U8 ? 1 : 0;
  call.options.antialias = true;
  return call.with_workspace(lw_resize, lw_resize_workspace_size, &x, LW_AXIS(0) | LW_AXIS(1),
                             filter, &call.out);
}

static Run set_up(const std::string &id, Call &call) {
  static const double unit_range[] = {0, 1};
  const lw_tensor *a = &call.inputs[0], *b = call.inputs.size() > 1 ? &call.inputs[1] : nullptr;
  const lw_tensor *out = &call.out;
  const int last = a->rank - 1;
  const std::map<std::string, std::function<Run()>> rows = {
      {"take", [&] { return call.plainly(lw_take, a, b, 0, out); }},
      {"nonzero", [&] { return call.plainly(lw_nonzero, a, out, &call.count); }},
      {"compress", [&] { return call.plainly(lw_compress, a, b, 0, out, &call.count); }},
      {"bincount",
       [&] { return call.with_workspace(lw_bincount, lw_bincount_workspace_size, a, b, out); }},
      {"histogram",
       [&] {
         return call.with_workspace(lw_histogram, lw_histogram_workspace_size, a, unit_range, out,
                                    nullptr);
       }},
      {"cumsum", [&] { return call.plainly(lw_cumsum, a, last, out); }},
      {"concat", [&] { return call.plainly(lw_concat, a, call.inputs.size(), 0, out); }},
      {"sort", [&] { return call.with_workspace(lw_sort, lw_sort_workspace_size, a, last, out); }},
      {"argsort",
       [&] { return call.with_workspace(lw_argsort, lw_argsort_workspace_size, a, last, out); }},
      {"median",
       [&] {
         return call.with_workspace(lw_median, lw_median_workspace_size, a, LW_AXIS(last), out);
       }},
      {"matmul",
       [&] {
         return call.with_workspace(lw_matmul, lw_matmul_workspace_size, a, b, nullptr, out);
       }},
      {"convolve",
       [&] {
         return call.with_workspace(lw_convolve, lw_convolve_workspace_size, a, b, LW_AXIS(last),
                                    LW_MODE_VALID, LW_EDGE_ZERO, 1, out);
       }},
      {"resizeLinear", [&] { return resize(call, LW_FILTER_LINEAR); }},
      {"resizeCubic", [&] { return resize(call, LW_FILTER_CUBIC); }},
      {"rfft",
       [&] {
         call.make_tables(LW_FFT_REAL, a->shape[last]);
         return call.plainly(lw_rfft, call.tables, a, nullptr, out);
       }},
      {"fft",
       [&] {
         call.make_tables(LW_FFT_COMPLEX, a->shape[last - 1]);
         return call.plainly(lw_fft, call.tables, a, out);
       }},
  };
  return rows.contains(id) ? rows.at(id)() : Run{};
}

template <bool fma> static Run contender(Work &work) {
  if (fma && work.id != "matmul") {
    return {};
  }
  const auto call = std::make_shared<Call>(Call{inputs_of(work), tensor_of(work.out)});
  call->options.fma = fma;
  const Run run = set_up(work.id, *call);
  return run ? Run([call, run] { run(); }) : Run{};
}

static const Entry entry("Lanewise", contender<false>),
    fused_entry("Lanewise with fma", contender<true>);
