#pragma once

#include <zlib.h>

#include <calque/color.hpp>
#include <calque/geometry.hpp>
#include <string>
#include <vector>

// The parts of an Aseprite file, as strings of bytes.
namespace calque::test::ase {

inline std::string bytes(std::initializer_list<int> values) {
  return {values.begin(), values.end()};
}

inline std::string words(std::initializer_list<int> values) {
  std::string result;
  for (const int value : values) result += bytes({value, value >> 8});
  return result;
}

inline std::string dword(std::size_t value) {
  return words({static_cast<int>(value), static_cast<int>(value >> 16)});
}
inline std::string dwords(std::initializer_list<int> values) {
  std::string result;
  for (const int value : values) result += words({value, value >> 16});
  return result;
}
inline std::string zeros(std::size_t count) { return std::string(count, '\0'); }
inline std::string text(const std::string& name) {
  return words({static_cast<int>(name.size())}) + name;
}
inline std::string chunk(int type, const std::string& body) {
  return dword(body.size() + 6) + words({type}) + body;
}

inline std::string rgba(std::initializer_list<Color> colors) {
  std::string result;
  for (const Color c : colors) result += bytes({c.r, c.g, c.b, c.a});
  return result;
}

inline std::string packed(const std::string& plain) {
  uLongf size = compressBound(static_cast<uLong>(plain.size()));
  std::string result = zeros(size);
  compress(reinterpret_cast<Bytef*>(result.data()), &size,
           reinterpret_cast<const Bytef*>(plain.data()), static_cast<uLong>(plain.size()));
  return result.substr(0, size);
}

struct Layer {
  int flags = 1;
  int type = 0;
  int depth = 0;
  int blend = 0;
  int opacity = 255;
  std::string name = "layer";
};

inline std::string layer(const Layer& l = {}) {
  return chunk(0x2004, words({l.flags, l.type, l.depth, 0, 0, l.blend, l.opacity, 0}) +
                           text(l.name) + (l.type == 2 ? dword(0) : ""));
}

struct Cel {
  int layer = 0;
  int x = 0;
  int opacity = 255;
  int z_index = 0;
};

inline std::string cel(const Cel& c, int type, const std::string& body) {
  return chunk(0x2005, words({c.layer, c.x, 0}) + bytes({c.opacity}) + words({type, c.z_index}) +
                           zeros(5) + body);
}

/// One row of pixels.
inline std::string row(const Cel& c, std::initializer_list<Color> colors) {
  return cel(c, 2, words({static_cast<int>(colors.size()), 1}) + packed(rgba(colors)));
}

inline std::string tag(const std::string& name, int first, int last, int direction, int repeat) {
  return words({first, last}) + bytes({direction}) + words({repeat}) + zeros(10) + text(name);
}

inline std::string tags(const std::vector<std::string>& all) {
  std::string body = words({static_cast<int>(all.size())}) + zeros(8);
  for (const std::string& one : all) body += one;
  return chunk(0x2018, body);
}

inline std::string frame(const std::vector<std::string>& chunks, int milliseconds = 100) {
  std::string body = words({static_cast<int>(chunks.size()), milliseconds, 0}) + dword(0);
  for (const std::string& part : chunks) body += part;
  return chunk(0xF1FA, body);
}

struct Header {
  Size size = {1, 1};
  int depth = 32;
  int flags = 1;
};

inline std::vector<std::uint8_t> file(const Header& h, const std::vector<std::string>& frames) {
  std::string all = dword(0) + words({0xA5E0, static_cast<int>(frames.size()), h.size.width,
                                      h.size.height, h.depth, h.flags, 0, 70});
  all.resize(128);
  for (const std::string& part : frames) all += part;
  return {all.begin(), all.end()};
}

}  // namespace calque::test::ase
