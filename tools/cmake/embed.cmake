# Writes OUTPUT, a C++ file that defines embedded_files() for FILES, which lie under ROOT.
set(entries "")
foreach(path IN LISTS FILES)
  file(READ "${ROOT}/${path}" text)
  string(APPEND entries "{\"${path}\", R\"embedded(${text})embedded\"},\n")
endforeach()
file(WRITE "${OUTPUT}" "#include \"support/embedded.hpp\"
const std::map<std::string_view, std::string_view>& fragbake::embedded_files() {
static const std::map<std::string_view, std::string_view> files{\n${entries}};
return files;
}
")
