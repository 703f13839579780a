// Tells ThreadSanitizer of the two hand-overs between threads that happen inside Qt, where it cannot see them: starting
// work in a pool, and posting a call to the GUI thread. The linker puts these in place of Qt's functions, and this file
// is not instrumented itself.

#include <QThreadPool>

// NOLINTBEGIN(readability-identifier-naming, misc-use-internal-linkage)
extern "C" void __tsan_acquire(void* address);
extern "C" void __tsan_release(void* address);

using Work = std::function<void()>;
using Slot = QtPrivate::QSlotObjectBase;

#define START "_ZN11QThreadPool5startESt8functionIFvvEEi"
#define POST "_ZN11QMetaObject16invokeMethodImplEP7QObjectPN9QtPrivate15QSlotObjectBaseEN2Qt14ConnectionTypeEPv"

void realStart(QThreadPool* pool, Work work, int priority) asm("__real_" START);
void orderedStart(QThreadPool* pool, Work work, int priority) asm("__wrap_" START);
bool realPost(QObject* receiver, Slot* slot, Qt::ConnectionType type, void* result) asm("__real_" POST);
bool orderedPost(QObject* receiver, Slot* slot, Qt::ConnectionType type, void* result) asm("__wrap_" POST);
// NOLINTEND(readability-identifier-naming, misc-use-internal-linkage)

namespace {

class OrderedSlot : public Slot {
public:
    explicit OrderedSlot(Slot* slot) : Slot(forward), m_slot(slot) {}

private:
    static void forward(int operation, Slot* base, QObject* receiver, void** arguments, bool*) {
        const auto* self = static_cast<OrderedSlot*>(base);
        __tsan_acquire(base);
        if (operation == Call) {
            self->m_slot->call(receiver, arguments);
        } else if (operation == Destroy) {
            self->m_slot->destroyIfLastRef();
            delete self;
        }
    }

    Slot* m_slot;
};

} // namespace

void orderedStart(QThreadPool* pool, Work work, int priority) {
    auto* held = new Work(std::move(work));
    __tsan_release(held);
    const auto run = [held] {
        __tsan_acquire(held);
        (*held)();
        delete held;
    };
    realStart(pool, run, priority);
}

bool orderedPost(QObject* receiver, Slot* slot, Qt::ConnectionType type, void* result) {
    auto* ordered = new OrderedSlot(slot);
    __tsan_release(ordered);
    return realPost(receiver, ordered, type, result);
}
