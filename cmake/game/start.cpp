// calque_add_game compiles this into every game. An error that the game does not catch then
// reaches its player as one sentence, even where there is no console.
namespace calque::detail {

void report_uncaught_errors();

[[maybe_unused]] static const bool reports_uncaught_errors = (report_uncaught_errors(), true);

}  // namespace calque::detail
