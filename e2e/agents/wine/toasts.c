// A stand-in for Windows' toast service, which Wine lacks. Its interfaces come from
// Wine's headers, so it also checks the ids and the order of methods that Sayso assumes.
//
// It works through C:\toasts. A toast that stands is the file TAG.xml there. The file
// "click" holds the arguments of a button to press, and "off" switches toasts off.
#define COBJMACROS
#define CONST_VTABLE
#define INITGUID
#define WIDL_using_Windows_UI_Notifications
#define WIDL_using_Windows_Data_Xml_Dom
#include <windows.h>
#include <initguid.h>
#include <objbase.h>
#include <winstring.h>
#include <activation.h>
#include <windows.ui.notifications.h>
#include <stdio.h>

#define FOLDER L"C:\\toasts\\"

// Sayso makes one toast at a time, so each interface has one object, which lives for ever.
#define OBJECT(Interface, ...)                                                         \
	static const Interface##Vtbl Interface##Methods = {                                \
		.QueryInterface = (void *)query, .AddRef = (void *)count,                      \
		.Release = (void *)count, __VA_ARGS__};                                        \
	static const void *the##Interface = &Interface##Methods;

static HRESULT WINAPI query(void *self, REFIID id, void **result);
static ULONG WINAPI count(void *self) { return 1; }

static WCHAR xml[8192], tag[64], app[64];

static HRESULT keep(WCHAR *place, size_t room, HSTRING text) {
	return wcscpy_s(place, room, WindowsGetStringRawBuffer(text, NULL)) ? E_INVALIDARG : S_OK;
}

static const WCHAR *fileOf(const WCHAR *name) {
	static WCHAR path[MAX_PATH];
	swprintf(path, MAX_PATH, FOLDER L"%ls.xml", name);
	return path;
}

// activate calls the app as Windows does: through the class that the registry names for it.
static void activate(const WCHAR *arguments) {
	static const GUID callbackID = { // INotificationActivationCallback
		0x53E31837, 0x6600, 0x4A81, {0x93, 0x95, 0x75, 0xCF, 0xFE, 0x74, 0x6F, 0x94}};
	typedef HRESULT(WINAPI * Activate)(void *, const WCHAR *, const WCHAR *, void *, ULONG);

	WCHAR key[MAX_PATH], name[64];
	DWORD size = sizeof name;
	CLSID class;
	IUnknown *callback;
	swprintf(key, MAX_PATH, L"Software\\Classes\\AppUserModelId\\%ls", app);
	if (RegGetValueW(HKEY_CURRENT_USER, key, L"CustomActivator", RRF_RT_REG_SZ, NULL, name, &size) ||
		CLSIDFromString(name, &class) ||
		CoCreateInstance(&class, NULL, CLSCTX_LOCAL_SERVER, &callbackID, (void **)&callback)) {
		return;
	}
	((Activate *)callback->lpVtbl)[3](callback, app, arguments, NULL, 0);
}

static DWORD WINAPI awaitClicks(void *unused) {
	CoInitializeEx(NULL, COINIT_MULTITHREADED);
	for (;; Sleep(100)) {
		FILE *click = _wfopen(FOLDER L"click", L"r");
		if (click) {
			WCHAR arguments[100] = {0};
			fgetws(arguments, ARRAYSIZE(arguments), click);
			fclose(click);
			DeleteFileW(FOLDER L"click");
			activate(arguments);
		}
	}
}

static HRESULT WINAPI loadXml(void *self, HSTRING text) { return keep(xml, ARRAYSIZE(xml), text); }
OBJECT(IXmlDocumentIO, .LoadXml = (void *)loadXml)
OBJECT(IXmlDocument)

static HRESULT WINAPI setTag(void *self, HSTRING text) { return keep(tag, ARRAYSIZE(tag), text); }
static HRESULT WINAPI ignore(void *self, HSTRING text) { return S_OK; }
OBJECT(IToastNotification2, .put_Tag = (void *)setTag, .put_Group = (void *)ignore)
OBJECT(IToastNotification)

static HRESULT WINAPI show(void *self, void *toast) {
	static HANDLE clicks;
	if (toast != &theIToastNotification) return E_INVALIDARG;
	if (!clicks) clicks = CreateThread(NULL, 0, awaitClicks, NULL, 0, NULL);
	FILE *file = _wfopen(fileOf(tag), L"w");
	if (!file) return E_FAIL;
	fputws(xml, file);
	fclose(file);
	return S_OK;
}

static HRESULT WINAPI getSetting(void *self, NotificationSetting *setting) {
	BOOL isOff = GetFileAttributesW(FOLDER L"off") != INVALID_FILE_ATTRIBUTES;
	*setting = isOff ? NotificationSetting_DisabledForApplication : NotificationSetting_Enabled;
	return S_OK;
}
OBJECT(IToastNotifier, .Show = (void *)show, .get_Setting = (void *)getSetting)

static HRESULT WINAPI withdraw(void *self, HSTRING name, HSTRING group, HSTRING id) {
	DeleteFileW(fileOf(WindowsGetStringRawBuffer(name, NULL)));
	return S_OK;
}
OBJECT(IToastNotificationHistory, .RemoveGroupedTagWithId = (void *)withdraw, .ClearWithId = (void *)ignore)

static HRESULT give(void **result, const void **object) {
	*result = object;
	return S_OK;
}

static HRESULT WINAPI newNotifier(void *self, HSTRING id, void **result) {
	*result = &theIToastNotifier;
	return keep(app, ARRAYSIZE(app), id);
}
static HRESULT WINAPI getHistory(void *self, void **result) { return give(result, &theIToastNotificationHistory); }
OBJECT(IToastNotificationManagerForUser,
	.CreateToastNotifierWithId = (void *)newNotifier, .get_History = (void *)getHistory)

static HRESULT WINAPI getManager(void *self, void **result) {
	return give(result, &theIToastNotificationManagerForUser);
}
OBJECT(IToastNotificationManagerStatics5, .GetDefault = (void *)getManager)

static HRESULT WINAPI newToast(void *self, void *document, void **result) {
	return document == &theIXmlDocument ? give(result, &theIToastNotification) : E_INVALIDARG;
}
OBJECT(IToastNotificationFactory, .CreateToastNotification = (void *)newToast)

static HRESULT WINAPI newDocument(void *self, void **result) { return give(result, &theIXmlDocument); }
OBJECT(IActivationFactory, .ActivateInstance = (void *)newDocument)

static HRESULT WINAPI query(void *self, REFIID id, void **result) {
#define OFFER(Interface) if (IsEqualGUID(id, &IID_##Interface)) return give(result, &the##Interface);
	OFFER(IActivationFactory)
	OFFER(IXmlDocument)
	OFFER(IXmlDocumentIO)
	OFFER(IToastNotification2)
	OFFER(IToastNotificationFactory)
	OFFER(IToastNotificationManagerStatics5)
	*result = NULL;
	return E_NOINTERFACE;
}

__declspec(dllexport) HRESULT WINAPI DllGetActivationFactory(HSTRING class, void **result) {
	return give(result, &theIActivationFactory);
}
