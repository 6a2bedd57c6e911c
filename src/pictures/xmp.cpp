#include "pictures/xmp.h"

#include <map>
#include <pugixml.hpp>

namespace dc {
namespace {

constexpr std::string_view kDublinCore = "http://purl.org/dc/elements/1.1/";
constexpr std::string_view kXmpBasic = "http://ns.adobe.com/xap/1.0/";
constexpr std::string_view kXmpExif = "http://ns.adobe.com/exif/1.0/";
constexpr std::string_view kXmpPhotoshop = "http://ns.adobe.com/photoshop/1.0/";

// A text in several languages is a list of them. The default is marked, or else comes first.
const char* text_of(const pugi::xml_node& property) {
    const pugi::xml_node list = property.first_child();
    if (list.type() != pugi::node_element) return property.child_value();
    const pugi::xml_node marked = list.find_child_by_attribute("xml:lang", "x-default");
    return marked.empty() ? list.first_child().child_value() : marked.child_value();
}

// Programs choose their own prefixes for the namespaces, and write a property as an attribute or as an element.
class XmpReader {
public:
    explicit XmpReader(Metadata& metadata) : metadata_(metadata) {}

    void read(const pugi::xml_node& rdf) {
        note_prefixes(rdf.parent());
        note_prefixes(rdf);
        for (const pugi::xml_node& description : rdf.children()) {
            note_prefixes(description);
            for (const pugi::xml_attribute& property : description.attributes())
                take(property.name(), property.value());
            for (const pugi::xml_node& property : description.children()) {
                note_prefixes(property);
                take(property.name(), text_of(property));
            }
        }
    }

private:
    void note_prefixes(const pugi::xml_node& element) {
        for (const pugi::xml_attribute& attribute : element.attributes()) {
            const std::string_view name = attribute.name();
            if (name.starts_with("xmlns:")) namespaces_[name.substr(6)] = attribute.value();
        }
    }

    void take(std::string_view name, const char* value) {
        const std::size_t colon = name.find(':');
        const auto space = namespaces_.find(name.substr(0, colon));
        if (space == namespaces_.end()) return;
        const auto is = [&](std::string_view uri, std::string_view local) {
            return space->second == uri && name.substr(colon + 1) == local;
        };
        if (is(kXmpExif, "DateTimeOriginal") || is(kXmpPhotoshop, "DateCreated")) {
            metadata_.offer_date(DateSource::xmp_original, parse_date(value));
        } else if (is(kXmpBasic, "CreateDate")) {
            metadata_.offer_date(DateSource::xmp_created, parse_date(value));
        } else if (is(kDublinCore, "title")) {
            metadata_.offer_title(TitleSource::xmp_title, value);
        } else if (is(kDublinCore, "description")) {
            metadata_.offer_title(TitleSource::xmp_description, value);
        } else if (is(kXmpBasic, "Rating")) {
            // It may be written as "4.0", and a rejected photo has -1.
            metadata_.rating = *value >= '1' && *value <= '5' ? *value - '0' : 0;
        }
    }

    Metadata& metadata_;
    std::map<std::string_view, std::string_view> namespaces_;  // by prefix
};

}  // namespace

// pugixml expands no entities of a document's own and fetches nothing, so hostile XML costs only its length.
void read_xmp(std::string_view xml, Metadata& metadata) {
    xml = xml.substr(0, kMaxXmpBytes);
    pugi::xml_document document;
    document.load_buffer(xml.data(), xml.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    const auto is_rdf = [](const pugi::xml_node& node) { return std::string_view(node.name()).ends_with(":RDF"); };
    XmpReader(metadata).read(document.find_node(is_rdf));
}

}  // namespace dc
