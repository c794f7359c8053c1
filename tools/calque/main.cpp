// The command line. CLI11 is slow to compile, so no other file includes it.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <cmath>

#include "commands.hpp"
#include "process.hpp"
#include "terminal.hpp"

namespace calque::command {

namespace {

/// Decimal only: CLI11 would read "010" as octal.
std::optional<int> parse_int(const std::string& text) {
  std::istringstream stream(text);
  int value = 0;
  return stream >> value && stream.eof() ? std::optional(value) : std::nullopt;
}

/// An option whose text `store` takes, or refuses by returning false. The last one given counts.
CLI::Option* add_value(CLI::App& app, const std::string& flag, const std::string& label,
                       const std::string& help, const std::string& wanted,
                       const std::function<bool(const std::string&)>& store) {
  const auto parse = [=](const CLI::results_t& given) {
    if (store(given.back())) return true;
    throw CLI::ValidationError(flag.substr(flag.rfind(',') + 1) + " takes " + wanted + ", not \"" +
                               given.back() + '"');
  };
  return app.add_option(flag, parse, help)->type_name(label)->take_last();
}

void add_int(CLI::App& app, const std::string& flag, const std::string& label, int& value,
             const std::string& help, int low, int high = std::numeric_limits<int>::max()) {
  std::string wanted = "a whole number from " + std::to_string(low);
  if (high != std::numeric_limits<int>::max()) wanted += " to " + std::to_string(high);
  add_value(app, flag, label, help, wanted, [&value, low, high](const std::string& text) {
    value = parse_int(text).value_or(low - 1);
    return value >= low && value <= high;
  });
}

void add_names(CLI::App& app, const std::string& flag, Names& names, const std::string& help) {
  const auto store = [&names](const CLI::results_t& given) {
    names = given;
    return true;
  };
  app.add_option(flag, store, help)->type_name("NAME")->take_all();
}

void add_file(CLI::App& app, const std::string& name, std::string& path, const std::string& help) {
  app.add_option(name, path, help)->type_name("")->required();
}

void add_map(CLI::App& app, std::string& map, std::string& level) {
  add_file(app, "MAP", map, "A Tiled map or world, or an LDtk project");
  app.add_option("--level", level, "Only this level of a project or world")
      ->type_name("NAME")
      ->take_last();
}

void add_renderer(CLI::App& app, Backend& backend, int& threads) {
  const auto choose = [&backend](const std::string& name) {
    const std::map<std::string, Backend> backends{
        {"automatic", Backend::automatic}, {"cpu", Backend::cpu}, {"opengl", Backend::opengl}};
    if (backends.contains(name)) backend = backends.at(name);
    return backends.contains(name);
  };
  add_value(app, "--backend", "NAME", "cpu, opengl or automatic", "cpu, opengl or automatic",
            choose)
      ->envname("CALQUE_BACKEND");
  add_int(app, "--threads", "N", threads, "How many threads work; 0 picks (the default)", 0, 256);
}

std::optional<Rect> parse_region(const std::string& text) {
  std::vector<int> numbers;
  for (const std::string& part : CLI::detail::split(text, ',')) {
    const std::optional<int> number = parse_int(part);
    if (!number || std::abs(std::int64_t{*number}) >= 1 << 30) return std::nullopt;
    numbers.push_back(*number);
  }
  if (numbers.size() != 4 || numbers[2] <= 0 || numbers[3] <= 0) return std::nullopt;
  return Rect{numbers[0], numbers[1], numbers[2], numbers[3]};
}

void add_geometry(CLI::App& app, RenderArguments& to) {
  add_value(app, "-s,--scale", "FACTOR", "Scale the picture (default 1)", "a number above 0",
            [&to](const std::string& text) {
              return CLI::detail::lexical_cast(text, to.scale) && std::isfinite(to.scale) &&
                     to.scale > 0;
            });
  add_int(app, "-t,--tilesize", "PIXELS", to.tile_size,
          "Draw cells this wide and high; overrides --scale", 1);
  add_int(app, "--size", "PIXELS", to.size, "Shrink to fit this square; overrides both", 1);
  add_value(app, "--region", "X,Y,W,H", "Only this area, in map pixels before scaling",
            "four whole numbers X,Y,W,H with W and H above 0", [&to](const std::string& text) {
              return (to.region = parse_region(text)).has_value();
            });
}

void add_selection(CLI::App& app, Selection& to) {
  add_names(app, "--hide-layer", to.hide_layers, "Leave out a layer or group; may be repeated");
  add_names(app, "--show-layer", to.show_layers, "Draw only such layers; may be repeated");
  add_names(app, "--hide-object", to.hide_objects, "Leave out objects of a name; may be repeated");
  add_names(app, "--show-object", to.show_objects, "Draw only such objects; may be repeated");
  app.add_flag("--hide-tile-layers", to.hide_tile_layers, "Leave out every tile layer");
  app.add_flag("--hide-object-layers", to.hide_object_layers, "Leave out every object layer");
  app.add_flag("--hide-image-layers", to.hide_image_layers, "Leave out every image layer");
  app.add_flag("--ignore-visibility", to.ignore_visibility, "Also draw layers that the map hides");
}

CLI::App* add_render(CLI::App& parent, RenderArguments& to) {
  CLI::App& app = *parent.add_subcommand("render", "Draw a map into an image file");
  add_map(app, to.map, to.level);
  add_file(app, "OUT", to.output, "A .png, .jpg, .bmp or .webp file");
  add_geometry(app, to);
  add_selection(app, to.selection);
  add_int(app, "--advance-animations", "MS", to.advance_ms, "Show animations at this time", 0);
  add_int(app, "--frames", "N", to.frames, "Write N pictures: OUT0.png, OUT1.png and so on", 0);
  add_int(app, "--frame-duration", "MS", to.frame_ms, "The time between them (default 100)", 0);
  CLI::Option* smooth = app.add_flag("--smooth", to.smooth, "Filter what is scaled or rotated");
  app.add_flag("--no-smoothing")
      ->description("Take the nearest pixel (the default)")
      ->excludes(smooth);
  app.add_flag("--shapes", to.shapes, "Add the outlines of shape objects");
  app.add_flag("-a,--anti-aliasing", to.anti_aliasing, "Soften the edges of those outlines");
  app.add_flag("--allow-missing", to.allow_missing, "Write the picture even if it has gaps");
  add_int(app, "--compression", "LEVEL", to.compression, "1 is fastest (the default), 9 smallest",
          1, 9);
  add_renderer(app, to.backend, to.threads);
  return &app;
}

CLI::App* add_view(CLI::App& parent, ViewArguments& to) {
  CLI::App& app = *parent.add_subcommand("view", "Show a map in a window, and follow its files");
  add_map(app, to.map, to.level);
  add_renderer(app, to.backend, to.threads);
  return &app;
}

CLI::App* add_info(CLI::App& parent, InfoArguments& to) {
  CLI::App& app = *parent.add_subcommand("info", "List what a map holds");
  add_map(app, to.map, to.level);
  app.add_flag("--json", to.json, "As JSON");
  return &app;
}

CLI::App* add_check(CLI::App& parent, Names& maps) {
  CLI::App& app = *parent.add_subcommand("check", "Report missing files and unknown tile ids");
  app.add_option("MAP", maps, "Tiled maps or worlds, or LDtk projects")->type_name("")->required();
  return &app;
}

CLI::App* add_convert(CLI::App& parent, ConvertArguments& to) {
  CLI::App& app = *parent.add_subcommand("convert", "Save a map in another format or place");
  add_map(app, to.map, to.level);
  add_file(app, "OUT", to.output, "A .tmx, .tmj or .json file; from LDtk, also an .ldtk file");
  return &app;
}

CLI::App* add_diff(CLI::App& parent, DiffArguments& to) {
  CLI::App& app = *parent.add_subcommand("diff", "Compare two images");
  add_file(app, "A", to.first, "An image");
  add_file(app, "B", to.second, "The image to compare it with");
  app.add_option("OUT", to.output, "Where to write a picture of the difference, if there is any")
      ->type_name("");
  add_int(app, "--tolerance", "N", to.tolerance, "How far a channel may be off (default 0)", 0,
          255);
  return &app;
}

int dispatch(const std::vector<std::string>& arguments) {
  CLI::App app("Draws, shows and checks tile maps from Tiled and LDtk.", "calque");
  app.set_version_flag("-v,--version", "calque " CALQUE_VERSION);
  app.allow_windows_style_options(false);  // There, too, /maps/a.tmx is a path.
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(32);

  RenderArguments for_render;
  ViewArguments for_view;
  InfoArguments for_info;
  Names for_check;
  ConvertArguments for_convert;
  DiffArguments for_diff;
  const std::pair<CLI::App*, std::function<int()>> subcommands[] = {
      {add_render(app, for_render), [&] { return render(for_render); }},
      {add_view(app, for_view), [&] { return view(for_view); }},
      {add_info(app, for_info), [&] { return info(for_info); }},
      {add_check(app, for_check), [&] { return check(for_check); }},
      {add_convert(app, for_convert), [&] { return convert(for_convert); }},
      {add_diff(app, for_diff), [&] { return diff(for_diff); }},
  };
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));  // It takes them from the back.
  } catch (const CLI::Success& request) {
    std::ostringstream text;
    app.exit(request, text);
    print_verbatim(text.str());
    return 0;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    complain(std::string(error.what()) + "; see `calque " +
             (chosen.empty() ? "" : chosen[0]->get_name() + " ") + "--help`");
    return 1;
  }
  for (const auto& [subcommand, run] : subcommands) {
    if (subcommand->parsed()) return run();
  }
  std::fputs(app.help().c_str(), stderr);
  return 1;
}

}  // namespace

}  // namespace calque::command

int main(int argc, char** argv) {
  using namespace calque::command;
  try {
    const int status = dispatch(prepare_process(argc, argv));
    flush_output();
    return status;
  } catch (const std::bad_alloc&) {
    complain("out of memory");
  } catch (const std::exception& error) {
    complain(error.what());
  }
  die_if_interrupted();
  return 1;
}
