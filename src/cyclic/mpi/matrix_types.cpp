#include "cyclic/mpi/matrix_types.hpp"

#include <array>

#include "cyclic/layout/error.hpp"
#include "cyclic/mpi/extent.hpp"
#include "cyclic/mpi/large_count.hpp"
#include "cyclic/mpi/mpi_error.hpp"
#include "cyclic/mpi/struct_type.hpp"

namespace cyclic::mpi {
namespace {

// The bytes from one row to the next, and from one column to the next.
struct Steps {
  Index row;
  Index col;
};

Steps steps_in(Size size, Index leading_dimension, MPI_Datatype element) {
  require(size.rows >= 0 && size.cols >= 0, "a matrix cannot be ", size);
  require(leading_dimension >= size.rows, "leading dimension ", leading_dimension,
          " is too small for ", size.rows, " rows");
  const Index column_bytes = span_of(leading_dimension, element).size();
  require(size.cols == 0 || column_bytes <= std::numeric_limits<Index>::max() / size.cols, "a ",
          size, " matrix with leading dimension ", leading_dimension,
          " has more bytes than 64 bits can count");
  return {extent_of(element), leading_dimension * extent_of(element)};
}

// `count` items that start `step` bytes apart.
Datatype spaced(Index count, Index step, MPI_Datatype item) {
  if (step == extent_of(item)) return contiguous_type(count, item);
  if (count > detail::int_limit()) return contiguous_type(count, resized_type(item, 0, step).get());
  MPI_Datatype made = MPI_DATATYPE_NULL;
  check_mpi(MPI_Type_create_hvector(static_cast<int>(count), 1, step, item, &made));
  return Datatype(made);
}

// [axis]
// An item at each held index, where index 1 lies `step` bytes past index 0. A holding is the end
// of a run that was cut short, then whole runs at regular distances, then the start of a last one.
Datatype along(const Holding& held, Index step, MPI_Datatype item) {
  const Index length = held.size();
  if (length == 0) return struct_type({}, step);
  const bool gapless = held.run == held.period;
  const Index run = gapless ? length : held.run;
  const Index head = gapless ? 0 : std::min(length, mod(-held.phase(held.to_global(0)), run));
  const Index runs = (length - head) / run;
  const Index tail = (length - head) % run;

  const Datatype first = spaced(head, step, item);
  const Datatype one_run = spaced(runs > 0 ? run : 0, step, item);
  const Datatype middle = spaced(runs, runs > 1 ? held.period * step : 0, one_run.get());
  const Datatype last = spaced(tail, step, item);
  const auto from = [&](Index local, Index count, const Datatype& type) {
    return count == 0 ? Field{0, 0, item} : Field{held.to_global(local) * step, 1, type.get()};
  };
  return struct_type(
      std::array{from(0, head, first), from(head, runs, middle), from(length - tail, tail, last)},
      step);
}
// [/axis]

Datatype nested(Index outer_count, Index outer_step, Index inner_count, Index inner_step,
                MPI_Datatype element) {
  const Datatype line = spaced(inner_count, inner_step, element);
  return resized_type(spaced(outer_count, outer_step, line.get()).get(), 0, extent_of(element));
}

}  // namespace

Datatype submatrix_type(Size size, Index leading_dimension, MPI_Datatype element) {
  const Steps steps = steps_in(size, leading_dimension, element);
  return nested(size.cols, steps.col, size.rows, steps.row, element);
}

Datatype transposing_type(Size size, Index leading_dimension, MPI_Datatype element) {
  const Steps steps = steps_in(size, leading_dimension, element);
  return nested(size.rows, steps.row, size.cols, steps.col, element);
}

// [cyclic]
Datatype cyclic_type(const Layout& layout, int rank, Index leading_dimension,
                     MPI_Datatype element) {
  const Steps steps = steps_in(layout.size(), leading_dimension, element);
  const Datatype column = along(layout.held_rows(rank), steps.row, element);
  const Datatype columns = along(layout.held_cols(rank), steps.col, column.get());
  return resized_type(columns.get(), 0, steps.row);
}
// [/cyclic]

}  // namespace cyclic::mpi
