package notify

import (
	"syscall"
	"unsafe"

	"github.com/go-ole/go-ole"
)

// The interfaces, from the Windows SDK's metadata. wintoast.Push cannot tag or
// withdraw a toast, and its bindings are internal.
const (
	iManagerStatics5 = "{d6f5f569-d40d-407c-8989-88cab42cfd14}"
	iToastFactory    = "{04124b20-82c6-4229-b109-fd9ed4662b53}"
	iToast2          = "{9dfb9fd1-143a-490e-90bf-b9fba7132de7}"
	iXMLDocument     = "{f7f3a506-1e87-42d6-bcfb-b8c809fa5494}"
	iXMLDocumentIO   = "{6cd0e74e-ee65-4489-9ebf-ca43e87ba637}"
)

// method is a place in an interface's table, after the six of IInspectable.
type method int

const (
	getDefault                method = 0 // IToastNotificationManagerStatics5
	createToastNotifierWithID method = 1 // IToastNotificationManagerForUser
	getHistory                method = 2
	show                      method = 0 // IToastNotifier
	getSetting                method = 2
	removeGroupedTagWithID    method = 2 // IToastNotificationHistory
	clearWithID               method = 6
	createToastNotification   method = 0 // IToastNotificationFactory
	putTag                    method = 0 // IToastNotification2
	putGroup                  method = 2
	loadXML                   method = 0 // IXmlDocumentIO
)

type object = *ole.IInspectable

// winrt is a run of calls. After one fails the rest do nothing, and end reports it.
type winrt struct {
	err     error
	objects []object
	strings []ole.HString
}

// end frees all that the calls made.
func (w *winrt) end() error {
	for _, o := range w.objects {
		o.Release()
	}
	for _, s := range w.strings {
		_ = ole.DeleteHString(s)
	}
	return w.err
}

func (w *winrt) keep(o object) object {
	if o != nil {
		w.objects = append(w.objects, o)
	}
	return o
}

func (w *winrt) text(ascii string) uintptr {
	var s ole.HString
	if w.err == nil {
		s, w.err = ole.NewHString(ascii)
		w.strings = append(w.strings, s)
	}
	return uintptr(s)
}

func (w *winrt) factory(class, iid string) (o object) {
	if w.err == nil {
		o, w.err = ole.RoGetActivationFactory(class, ole.NewGUID(iid))
	}
	return w.keep(o)
}

func (w *winrt) instance(class string) (o object) {
	if w.err == nil {
		o, w.err = ole.RoActivateInstance(class)
	}
	return w.keep(o)
}

func (w *winrt) as(o object, iid string) (other object) {
	if w.err == nil {
		w.err = o.PutQueryInterface(ole.NewGUID(iid), &other)
	}
	return w.keep(other)
}

//go:uintptrescapes
func (w *winrt) call(o object, m method, args ...uintptr) {
	if w.err != nil {
		return
	}
	slot := 6 + int(m)
	table := unsafe.Slice((*uintptr)(unsafe.Pointer(o.RawVTable)), slot+1)
	result, _, _ := syscall.SyscallN(table[slot], append([]uintptr{uintptr(unsafe.Pointer(o))}, args...)...)
	if int32(result) < 0 {
		w.err = ole.NewError(result)
	}
}

// get calls a method that takes nothing and returns an object.
func (w *winrt) get(o object, m method) (result object) {
	w.call(o, m, uintptr(unsafe.Pointer(&result)))
	return w.keep(result)
}

// make calls a method that takes one argument and returns an object.
func (w *winrt) make(o object, m method, arg uintptr) (result object) {
	w.call(o, m, arg, uintptr(unsafe.Pointer(&result)))
	return w.keep(result)
}
