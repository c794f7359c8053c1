#include <fmt/core.h>

#include <pugixml.hpp>

#include "formats/document.hpp"

namespace calque::detail {

namespace {

/// Where the lines end once the text is UTF-8, which is what pugixml's offsets count in.
std::vector<std::size_t> find_line_ends(const std::vector<std::uint8_t>& bytes,
                                        pugi::xml_encoding encoding) {
  const bool big = encoding == pugi::encoding_utf16_be || encoding == pugi::encoding_utf32_be;
  const bool utf16 = encoding == pugi::encoding_utf16_be || encoding == pugi::encoding_utf16_le;
  const bool utf32 = encoding == pugi::encoding_utf32_be || encoding == pugi::encoding_utf32_le;
  const std::size_t width = utf32 ? 4 : utf16 ? 2 : 1;
  std::vector<std::size_t> ends;
  std::size_t offset = 0;
  for (std::size_t i = 0; i + width <= bytes.size(); i += width) {
    std::uint32_t unit = 0;
    for (std::size_t k = 0; k < width; ++k) unit = unit << 8 | bytes[i + (big ? k : width - 1 - k)];
    if (unit == '\n') ends.push_back(offset);
    if (unit < 0x80 || encoding == pugi::encoding_utf8) {
      offset += 1;
    } else {
      offset += unit < 0x800 || unit >> 11 == 0xD800 >> 11 ? 2 : unit < 0x10000 ? 3 : 4;
    }
  }
  return ends;
}

std::uint64_t count_objects(std::string_view text) {
  constexpr std::string_view tag = "<object";
  std::uint64_t count = 0;
  for (auto at = text.find(tag); at != std::string_view::npos; at = text.find(tag, at + 1)) {
    if (text.substr(at + tag.size(), 1) != "g") ++count;  // an objectgroup is not one
  }
  return count;
}

}  // namespace

class XmlParser {
 public:
  explicit XmlParser(Document& document) : document_(document) {}

  void parse() {
    // The tree takes many times the memory of the text, so this is counted first.
    const SourceFile& file = *document_.source_;
    document_.require_objects(count_objects(file.text()), 0);
    const auto xml = std::make_shared<pugi::xml_document>();
    document_.parser_ = xml;
    const pugi::xml_parse_result result = xml->load_buffer(
        file.bytes.data(), file.bytes.size(), pugi::parse_default | pugi::parse_ws_pcdata_single);
    document_.line_ends_ = find_line_ends(file.bytes, result.encoding);
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) {
      document_.reject(static_cast<std::size_t>(result.offset),
                       fmt::format("the XML is broken or cut short: {}", result.description()));
    }
    TreeItem* root = nullptr;
    TreeItem** link = &root;
    add_element(xml->document_element(), {}, link, 0);
  }

 private:
  /// `place` has the parent and the index.
  void add_element(pugi::xml_node node, TreeItem place, TreeItem**& link, int depth) {
    place.kind = NodeKind::element;
    place.offset = static_cast<std::uint32_t>(node.offset_debug());
    place.name = node.name();
    document_.require_depth(depth, place.offset);
    TreeItem& element = document_.add(place, link);

    TreeItem** last = &element.first;
    std::uint32_t index = 0;
    for (const pugi::xml_attribute attribute : node.attributes()) {
      document_.add({NodeKind::string, index++, place.offset, 0, attribute.name(),
                     attribute.value(), &element},
                    last);
    }
    std::string* joined = nullptr;  // for text that a comment has cut in pieces
    for (const pugi::xml_node child : node.children()) {
      if (child.type() == pugi::node_element) {
        add_element(child, {.index = index++, .parent = &element}, last, depth + 1);
      } else if (element.text.empty()) {
        element.text = child.value();
      } else {
        if (joined == nullptr) joined = &document_.strings_.emplace_back(element.text);
        element.text = joined->append(child.value());
      }
    }
  }

  Document& document_;
};

void Document::parse_xml() { XmlParser(*this).parse(); }

}  // namespace calque::detail
