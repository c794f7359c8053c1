// A quad for each cell in view, in the order of CellWalk, with no vertex buffer. Cells count from
// the first one in view, and a cell's picture is a QuadInstance, stored in twelve texels.
uniform ivec4 u_cell_range;  // xy: how many columns and rows are in view; z: the cells in a run
uniform ivec4 u_walk;        // xy: the first cell; zw: from one cell of a run to the next
uniform ivec4 u_run_steps;   // xy: from a run to the next, if it is even; zw: to the one after that
uniform ivec4 u_cell_steps;  // Layout's per_column and per_row
uniform ivec4 u_stagger;     // xy: Layout's shift; z: 1 if it is for columns; w: for which parity

ivec4 four_words_at(int number) {
  return ivec4(word_of(numbered_texel(number)), word_of(numbered_texel(number + 1)),
               word_of(numbered_texel(number + 2)), word_of(numbered_texel(number + 3)));
}

void main() {
  int index = gl_VertexID / 6;
  int run = index / u_cell_range.z;
  ivec2 cell = u_walk.xy + (index - run * u_cell_range.z) * u_walk.zw +
               (run & 1) * u_run_steps.xy + (run >> 1) * u_run_steps.zw;
  // Outside the range u_cells may hold anything, so it is not read.
  if (any(lessThan(cell, ivec2(0))) || any(greaterThanEqual(cell, u_cell_range.xy))) {
    drop_vertex();
    return;
  }

  bool shifted = ((u_stagger.z == 1 ? cell.x : cell.y) & 1) == u_stagger.w;
  ivec2 position = cell.x * u_cell_steps.xy + cell.y * u_cell_steps.zw + int(shifted) * u_stagger.xy;

  int vertex = gl_VertexID - index * 6;
  int corner = vertex < 3 ? vertex : vertex - 2;
  int picture = pictures_of(cell, u_ring).x;
  emit_quad(four_words_at(picture) + ivec4(position, 0, 0), four_words_at(picture + 4),
            four_words_at(picture + 8), ivec2(corner & 1, corner >> 1));
}
