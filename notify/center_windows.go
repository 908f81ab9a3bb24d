package notify

import (
	"errors"
	"os"
	"runtime"
	"unsafe"

	"git.sr.ht/~jackmordaunt/go-toast/wintoast"
	"github.com/go-ole/go-ole"
	"golang.org/x/sys/windows"
	"golang.org/x/sys/windows/registry"

	"sayso/assets"
	"sayso/internal/brief"
	"sayso/internal/system"
)

const (
	// activator is the COM class that Windows calls on a click. The uninstaller names it too.
	activator = "{6B1F0C52-7D3A-4E8B-9A41-5C2E8F7D90A3}"
	group     = "sayso"
)

// toaster makes every call on one thread, which has joined COM.
type toaster chan func(w *winrt)

func newCenter(l listener) center {
	wintoast.SetActivationCallback(func(_, key string, _ []wintoast.UserData) { l.clicked(key) })
	t := make(toaster)
	go func() {
		runtime.LockOSThread()
		err := register()
		for job := range t {
			job(&winrt{err: err})
		}
	}()
	return t
}

// register makes Sayso known to Windows, so that it needs no installer, and
// clears the toasts of an earlier run.
func register() error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	const app = `Software\Classes\AppUserModelId\` + system.AppID
	combase := windows.NewLazySystemDLL("combase.dll")
	if err := errors.Join(
		setValue(app, "DisplayName", "Sayso"),
		setValue(app, "IconUri", assets.IconFile()),
		setValue(app, "CustomActivator", activator),
		setValue(`Software\Classes\CLSID\`+activator+`\LocalServer32`, "", `"`+program+`" --background`),
		combase.NewProc("RoInitialize").Find(),
	); err != nil {
		return err
	}
	const multithreaded, multipleUse = 1, 1
	if err := ole.RoInitialize(multithreaded); err != nil {
		return err
	}
	result, _, _ := combase.NewProc("CoRegisterClassObject").Call(
		uintptr(unsafe.Pointer(ole.NewGUID(activator))),
		uintptr(unsafe.Pointer(wintoast.ClassFactory)),
		ole.CLSCTX_LOCAL_SERVER, multipleUse,
		uintptr(unsafe.Pointer(new(uint32))),
	)
	if int32(result) < 0 {
		return ole.NewError(result)
	}
	w := &winrt{}
	w.call(w.get(manager(w), getHistory), clearWithID, w.text(system.AppID))
	_ = w.end() // there is no history before the first toast
	return nil
}

func setValue(path, name, value string) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, path, registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return key.SetStringValue(name, value)
}

func manager(w *winrt) object {
	return w.get(w.factory("Windows.UI.Notifications.ToastNotificationManager", iManagerStatics5), getDefault)
}

func (t toaster) do(calls func(w *winrt)) error {
	done := make(chan error)
	t <- func(w *winrt) {
		calls(w)
		done <- w.end()
	}
	return <-done
}

// room is the four lines that follow a toast's heading.
func (toaster) room() brief.Room { return brief.Room{Bytes: 100, Lines: 4, Width: 24 * brief.Em} }

func (t toaster) show(tag string, n note, quiet bool) error {
	// A toast cannot change without popping up again.
	if quiet {
		return nil
	}
	return t.do(func(w *winrt) {
		notifier := w.make(manager(w), createToastNotifierWithID, w.text(system.AppID))
		if w.err == nil && switchedOff(notifier) {
			w.err = errors.New("notifications are switched off")
		}
		document := w.instance("Windows.Data.Xml.Dom.XmlDocument")
		w.call(w.as(document, iXMLDocumentIO), loadXML, w.text(toastXML(tag, n)))
		factory := w.factory("Windows.UI.Notifications.ToastNotification", iToastFactory)
		toast := w.make(factory, createToastNotification, uintptr(unsafe.Pointer(w.as(document, iXMLDocument))))
		w.call(w.as(toast, iToast2), putTag, w.text(tag))
		w.call(w.as(toast, iToast2), putGroup, w.text(group))
		w.call(notifier, show, uintptr(unsafe.Pointer(toast)))
	})
}

// switchedOff ignores a failure, which Windows gives until an app's first toast.
func switchedOff(notifier object) bool {
	const enabled = 0
	var setting int32
	new(winrt).call(notifier, getSetting, uintptr(unsafe.Pointer(&setting)))
	return setting != enabled
}

func (t toaster) withdraw(tag string) {
	_ = t.do(func(w *winrt) {
		history := w.get(manager(w), getHistory)
		w.call(history, removeGroupedTagWithID, w.text(tag), w.text(group), w.text(system.AppID))
	})
}
