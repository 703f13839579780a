#include "app/gui/recent_files.h"

#include "core/base/translation.h"
#include "core/io/atomic_write.h"
#include "widgets/state/task_text.h"

#include <QDirIterator>
#include <QSettings>
#include <QStandardPaths>

namespace npuscope {
namespace {

namespace fs = std::filesystem;

constexpr qsizetype mostRecent = 8;
constexpr const char* recentKey = "recentInputs";

fs::path sampleFolder() {
    return fs::path(QStandardPaths::writableLocation(QStandardPaths::CacheLocation).toStdString()) / "samples";
}

bool isSample(const std::vector<fs::path>& paths) {
    return paths.front().parent_path().parent_path() == sampleFolder();
}

} // namespace

std::vector<Openable> recentInputs() {
    std::vector<Openable> inputs;
    for (const QVariant& entry : QSettings().value(recentKey).toList()) {
        const QStringList paths = entry.toStringList();
        if (paths.isEmpty())
            continue;
        const QFileInfo first(QDir::cleanPath(paths.front()));
        inputs.push_back({paths.size() == 1
                              ? first.fileName()
                              : Tr::tr("%1 and %2 more").arg(first.fileName(), QString::number(paths.size() - 1)),
                          first.path()});
        for (const QString& path : paths)
            inputs.back().paths.emplace_back(path.toStdString());
    }
    return inputs;
}

void rememberRecent(const std::vector<fs::path>& paths) {
    if (isSample(paths))
        return;
    QStringList entry;
    for (const fs::path& path : paths)
        entry << qText(path.string());
    QVariantList entries = QSettings().value(recentKey).toList();
    entries.removeIf([&](const QVariant& earlier) { return earlier.toStringList() == entry; });
    entries.prepend(entry);
    QSettings().setValue(recentKey, entries.mid(0, mostRecent));
}

void clearRecent() {
    QSettings().remove(recentKey);
}

std::vector<Openable> samples() {
    return {
        {Tr::tr("72-core run (synthetic)"),
         Tr::tr("A PyPTO core list with its dependencies"),
         {sampleFolder() / "synthetic_72_cores" / "tilefwk_prof_data.json"}},
        {Tr::tr("Multi-stream capture (synthetic)"),
         Tr::tr("Three streams joined by events"),
         {sampleFolder() / "synthetic_streams" / "trace_view.json"}},
        {Tr::tr("Two-rank training (synthetic)"),
         Tr::tr("A late rank, slow operators, and a tuned run to compare"),
         {sampleFolder() / "synthetic_training" / "before"}},
        {Tr::tr("Double-buffered matmul (synthetic)"),
         Tr::tr("A kernel, priced on the 910B1 model"),
         {sampleFolder() / "synthetic_matmul" / "instructions.csv"}},
        {Tr::tr("Vector add (synthetic)"),
         Tr::tr("A kernel with a tile size and a buffer count to tune"),
         {sampleFolder() / "synthetic_vector_add" / "instructions.csv"}},
        {Tr::tr("Compiled graph (synthetic)"),
         Tr::tr("Two stages of a dump, with streams, events and fusion results"),
         {sampleFolder() / "synthetic_graph" / "ge_proto_00001_graph_0_Build.txt",
          sampleFolder() / "synthetic_graph" / "ge_proto_00000_graph_0_PreRunBegin.txt"}},
        {Tr::tr("Ring AllReduce (synthetic)"),
         Tr::tr("An HCCL checker log: a sound case, a race and a deadlock"),
         {sampleFolder() / "synthetic_collective" / "all_reduce.log"}},
    };
}

// A failure here shows as the sample not opening. A copy that exists is the user's, who may have edited it.
void unpackIfSample(const std::vector<fs::path>& paths) {
    if (!isSample(paths))
        return;
    const fs::path folder = paths.front().parent_path();
    const QDir source(":/samples/" + qText(folder.filename().string()));
    for (QDirIterator entry(source.path(), QDir::Files, QDirIterator::Subdirectories); entry.hasNext();) {
        QFile builtIn(entry.next());
        const fs::path copy = folder / source.relativeFilePath(entry.filePath()).toStdString();
        QDir().mkpath(qText(copy.parent_path().string()));
        if (!QFileInfo(copy).exists() && builtIn.open(QIODevice::ReadOnly))
            std::ignore = writeAtomically(copy, builtIn.readAll().toStdString());
    }
}

} // namespace npuscope
