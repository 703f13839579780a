#include "app/gui/banner.h"
#include "app/gui/language.h"
#include "tests/support/files.h"
#include "tests/support/program.h"
#include "tests/support/suite.h"
#include "tests/support/traces.h"
#include "tests/support/window_driver.h"
#include "widgets/render/glyph_atlas.h"
#include "widgets/tables/findings_pane.h"

#include <QtWidgets>

using namespace npuscope;
using namespace npuscope::test;

namespace {

constexpr const char* translationFile = "resources/translations/npuscope_zh_CN.ts";

void useLanguage(const char* language) {
    QSettings().setValue("language", language);
    applySavedLanguage();
}

struct Message {
    QString context;
    QString source;
    QString comment;
    QString translation;
    bool isFinished = true;
};

std::vector<Message> readMessages(const std::filesystem::path& path) {
    QXmlStreamReader xml(QByteArray::fromStdString(readFile(path)));
    std::vector<Message> messages;
    QString context;
    while (!xml.atEnd()) {
        if (xml.readNext() != QXmlStreamReader::StartElement)
            continue;
        if (xml.name() == u"name") {
            context = xml.readElementText();
        } else if (xml.name() == u"source") {
            messages.push_back({context, xml.readElementText()});
        } else if (xml.name() == u"comment") {
            messages.back().comment = xml.readElementText();
        } else if (xml.name() == u"translation") {
            messages.back().isFinished = !xml.attributes().hasAttribute("type");
            messages.back().translation = xml.readElementText();
        }
    }
    return messages;
}

/// Sorted, with those of `std::format` all numbered: "%1", "{0}", "{1:.1f}". Also the mnemonic.
QStringList fieldsOf(const QString& text) {
    static const QRegularExpression field(R"(%\d|&\w|\{(\d*)(:[^}]*)?\})");
    QStringList fields;
    int next = 0;
    for (const QRegularExpressionMatch& match : field.globalMatch(text))
        fields << (match.captured().startsWith('{') && match.captured(1).isEmpty()
                       ? QStringLiteral("{%1%2}").arg(next++).arg(match.captured(2))
                       : match.captured().toLower());
    fields.sort();
    return fields;
}

/// A value that takes any field's specification.
struct Anything {};

std::string summaryOf(const WindowDriver& driver) {
    return driver.find<QTextBrowser>("summaryText").toPlainText().toStdString();
}

} // namespace

template <>
struct std::formatter<Anything> {
    static constexpr auto parse(std::format_parse_context& context) { return std::ranges::find(context, '}'); }
    static auto format(Anything, std::format_context& context) { return context.out(); }
};

class ChineseTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void init() { useLanguage("zh_CN"); }

    void theSystemsLanguageIsTheFirstThatWeHave() {
        for (const char* names : {"zh_CN", "zh-SG", "zh-Hans", "zh", "fr:zh_CN:en"})
            QVERIFY2(prefersChinese(QString(names).split(':')), names);
        for (const char* names : {"C", "en_GB:zh_CN", "zh_TW:zh", "zh-HK", "ja", ""})
            QVERIFY2(!prefersChinese(QString(names).split(':')), names);
    }

    void menusSummaryTablesFindingsAndErrorsAreChinese() {
        WindowDriver driver;
        CHECK_EQ(driver.window.menuBar()->actions().front()->text(), "文件(&F)");
        driver.trigger("文件/打开示例/72 核运行（合成）");
        CHECK_CONTAINS(driver.find<QLabel>("summary").text().toStdString(), "72 个核上共 344 个任务");
        CHECK_CONTAINS(summaryOf(driver), "本次运行耗时");
        CHECK_EQ(driver.find<TableView>("runCosts").model()->headerData(0, Qt::Horizontal).toString(), "名称");

        driver.trigger("文件/打开示例/环形 AllReduce（合成）");
        driver.choose("run", "SyntheticRing.all_wait_first");
        const QAbstractItemModel& findings = *driver.find<FindingsPane>().tableView().model();
        CHECK_EQ(findings.index(0, 0).data().toString(), "错误");
        CHECK_EQ(findings.index(0, 1).data().toString(), "deadlock");
        CHECK_CONTAINS(findings.index(0, 2).data().toString().toStdString(), "死锁：");

        const TemporaryDirectory scratch;
        driver.drop(scratch.write("空.json", ""));
        CHECK_CONTAINS(driver.window.banner().message().toStdString(), "空.json：文件为空");
        CHECK_EQ(QDialogButtonBox(QDialogButtonBox::Cancel).buttons().front()->text().left(2), "取消");
    }

    void thePaletteFindsChineseWords() {
        WindowDriver driver;
        driver.drop(sample("synthetic_streams"));
        CHECK_EQ(driver.command("空隙 显示"), "视图 › 显示空隙");
        QVERIFY(driver.view().options.showsGaps);
    }

    void picturesAndTheReportAreChinese() {
        WindowDriver driver;
        const TemporaryDirectory scratch;
        driver.drop(sample("synthetic_72_cores"));
        driver.trigger("文件/导出/图片/时间线…", {"确定", scratch.path("a.svg").c_str()});
        CHECK_CONTAINS(readFile(scratch.path("a.svg")), "条泳道");
        driver.trigger("文件/导出/报告…", {scratch.path("a.html").c_str()});
        for (const char* part : {"<html lang=\"zh-CN\">", "最长的空隙"})
            CHECK_CONTAINS(readFile(scratch.path("a.html")), part);
        driver.trigger("文件/导出/CSV 表格/泳道…", {scratch.path("a.csv").c_str()});
        CHECK_CONTAINS(readFile(scratch.path("a.csv")), "lane,group,kind,tasks");
    }

    void labelsAreCutBetweenCharactersAndHaveGlyphs() {
        GlyphAtlas& atlas = GlyphAtlas::of(Theme::current().font);
        constexpr std::string_view text = "任务就绪后要过一段时间才开始";
        const GlyphAtlas::Fit fit = atlas.fit(text, atlas.widthOf(text) / 2);
        QVERIFY(fit.isElided && fit.head.starts_with("任务") && fit.tail.ends_with("开始"));
        QVERIFY(fit.head.size() % 3 == 0 && fit.tail.size() % 3 == 0);

        // Characters that no font has would all be the same box.
        const auto imageOf = [](std::string_view character) {
            QImage image(20, 20, QImage::Format_RGB32);
            image.fill(Qt::white);
            Canvas(image, Theme::current()).text(image.rect(), character, qRgb(0, 0, 0));
            return image;
        };
        QVERIFY(imageOf("算") != imageOf("子"));
    }

    void aWorkspaceOpensWholeInTheOtherLanguage() {
        const TemporaryDirectory scratch;
        const QString file = scratch.path("view.npuscope").c_str();
        constexpr QRgb chosen = 0xff123456;
        View saved;
        {
            WindowDriver driver;
            driver.drop(sample("synthetic_training/before"));
            driver.choose("colourBy", "核类型");
            driver.press(".");
            driver.press("P");
            driver.press("M");
            driver.window.state().editOptions([&](ViewOptions& options) {
                options.colours[driver.view().colouring->legend().front().key] = chosen & RGB_MASK;
            });
            driver.trigger("文件/保存工作区", {file});
            saved = driver.view();
        }
        useLanguage("en");
        WindowDriver driver;
        driver.drop(file.toStdString());
        CHECK_EQ(driver.window.banner().message(), "");
        QVERIFY(saved.selection && saved.lanes.pinned.size() == 1);
        QVERIFY(driver.view().lanes == saved.lanes && driver.view().selection == saved.selection);
        CHECK_EQ(driver.view().markers.at(0).name, "区间 1");
        QVERIFY(driver.view().colouring->legend().front().label != saved.colouring->legend().front().label);
        CHECK_EQ(driver.view().colouring->legend().front().colour, chosen);
    }

    void aRestartAsksAboutUnsavedWorkAndKeepsTheView() {
        useLanguage("en");
        WindowDriver english;
        english.drop(sample("synthetic_72_cores"));
        english.choose("clock", "1 GHz (950)");
        for (const char* key : {".", "W", "M"})
            english.press(key);
        const auto restart = [&](const QString& answer) {
            english.trigger("View/Language/简体中文");
            english.answering({answer}, [&] { english.find<QPushButton>("bannerOffer").click(); });
        };
        restart("Cancel");
        QVERIFY(english.window.isVisible() && !english.window.handover());
        restart("Discard");

        applySavedLanguage();
        WindowDriver chinese;
        chinese.window.session().takeOver(english.window.handover().value());
        chinese.waitUntilIdle();
        CHECK_CONTAINS(summaryOf(chinese), "关键路径");
        CHECK_EQ(chinese.trace().clock().hertz, 1'000'000'000);
        QVERIFY(chinese.view().viewport == english.view().viewport);
        QVERIFY(chinese.view().selection && chinese.view().selection == english.view().selection);
    }

    void subcommandsStayEnglish() {
        const TemporaryDirectory scratch;
        const auto run = [](std::vector<std::string> arguments) {
            arguments.insert_range(
                arguments.begin(),
                std::array<std::string, 5>{"-u", "LC_ALL", "LANG=zh_CN.UTF-8", "LANGUAGE=zh_CN",
                                           QCoreApplication::applicationDirPath().toStdString() + "/npuscope"});
            return runProgram("env", arguments);
        };
        QSettings().sync();
        CHECK_CONTAINS(run({"analyze", sample("synthetic_72_cores")}).out, "The run takes");
        CHECK_CONTAINS(run({"info", scratch.write("a.json", "")}).err, "the file is empty");
        CHECK_EQ(run({"export", sample("synthetic_72_cores"), "-o", scratch.path("a.svg")}).status, 0);
        CHECK_CONTAINS(readFile(scratch.path("a.svg")), "in view");
    }

    void everyTextIsTranslatedWithItsFields() {
        const std::vector<Message> messages = readMessages(translationFile);
        QVERIFY(messages.size() > 1000);
        for (const auto& [context, source, comment, translation, isFinished] : messages) {
            QVERIFY2(isFinished && !translation.isEmpty(), qUtf8Printable(source));
            QVERIFY2(fieldsOf(translation) == fieldsOf(source), qUtf8Printable(source));
            QCOMPARE(QCoreApplication::translate(qPrintable(context), qUtf8Printable(source), qUtf8Printable(comment)),
                     translation);
            // This throws on a stray brace, and where only some fields are numbered.
            const Anything any;
            std::ignore =
                std::vformat(translation.toStdString(), std::make_format_args(any, any, any, any, any, any, any, any));
        }
    }

    void theTranslationHasTheSourcesTexts() {
        const TemporaryDirectory scratch;
        const auto copy = scratch.write("copy.ts", readFile(translationFile));
        const ProgramRun update = runProgram("packaging/update-translations.sh", {copy});
        QVERIFY2(update.status == 0, update.err.c_str());
        const auto textsOf = [](const std::filesystem::path& path) {
            QSet<QString> texts;
            for (const Message& message : readMessages(path))
                texts << message.context + ": " + message.source;
            return texts;
        };
        const QSet<QString> found = textsOf(copy);
        const QSet<QString> kept = textsOf(translationFile);
        const QStringList stale = ((found - kept) | (kept - found)).values();
        QVERIFY2(stale.isEmpty(), qUtf8Printable("run packaging/update-translations.sh, for " + stale.join('\n')));
    }
};

const bool isRegistered = registerSuite<ChineseTest>();

#include "chinese_test.moc"
