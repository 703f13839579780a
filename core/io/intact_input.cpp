#include "core/io/intact_input.h"

#include "core/base/translation.h"

namespace npuscope {

Result<> readWhileIntact(const std::filesystem::path& path, const std::function<Result<>()>& read) {
    std::error_code error;
    const std::uintmax_t before = std::filesystem::file_size(path, error);
    Result<> outcome = read();
    if (error || (!outcome && outcome.error().cancelled))
        return outcome;
    const std::uintmax_t after = std::filesystem::file_size(path, error);
    if (error)
        return fail(Tr::translate("the file was moved or deleted while it was being read"));
    return after < before ? fail(Tr::translate("the file shrank while it was being read")) : outcome;
}

} // namespace npuscope
