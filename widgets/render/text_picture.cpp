#include "widgets/render/text_picture.h"

#include "core/export/redaction.h"

#include <QAbstractTextDocumentLayout>
#include <QTextBlock>
#include <QTextBrowser>

namespace npuscope {

Picture makeTextPicture(const QTextBrowser& browser) {
    const std::unique_ptr<QTextDocument> document(browser.document()->clone());
    for (QTextBlock block = document->begin(); block.isValid(); block = block.next()) {
        const QString redacted = QString::fromStdString(redactPrivateText(block.text().toStdString()));
        if (redacted == block.text())
            continue;
        QTextCursor cursor(block);
        cursor.movePosition(QTextCursor::EndOfBlock, QTextCursor::KeepAnchor);
        cursor.insertText(redacted);
    }
    document->setTextWidth(browser.viewport()->width());
    const QSize size =
        document->size().toSize().expandedTo({100, 100}).boundedTo({longestNaturalSide, longestNaturalSide});
    QImage image(size * browser.devicePixelRatioF(), QImage::Format_RGB32);
    image.setDevicePixelRatio(browser.devicePixelRatioF());
    image.fill(browser.palette().base().color());
    QAbstractTextDocumentLayout::PaintContext context;
    context.palette = browser.palette();
    QPainter painter(&image);
    document->documentLayout()->draw(&painter, context);
    painter.end();
    return pictureOf(image);
}

} // namespace npuscope
