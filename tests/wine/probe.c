// Asks Windows what a test cannot see from outside Wine. Its first argument names the question.

#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

static BOOL CALLBACK print_text(HWND control, LPARAM unused) {
    char text[4096] = "";
    SendMessageA(control, WM_GETTEXT, sizeof text, (LPARAM)text);
    puts(text);
    return TRUE;
}

static void tap(WORD key) {
    INPUT input = {.type = INPUT_KEYBOARD, .ki = {.wVk = key, .wScan = MapVirtualKeyW(key, MAPVK_VK_TO_VSC)}};
    input.ki.dwFlags = key >= VK_PRIOR && key <= VK_DOWN ? KEYEVENTF_EXTENDEDKEY : 0;
    SendInput(1, &input, sizeof input);
    Sleep(50);
    input.ki.dwFlags |= KEYEVENTF_KEYUP;
    SendInput(1, &input, sizeof input);
}

int wmain(int count, wchar_t **words) {
    HWND game = FindWindowW(L"MINIQUADAPP", NULL), dialog = FindWindowW(L"#32770", NULL);
    DWORD process = 0;
    GetWindowThreadProcessId(game, &process);
    SetProcessDPIAware();
#define IS(name) (wcscmp(words[1], L"" name) == 0)
#define NUMBER(place) wcstol(words[place], NULL, 0)
    if (IS("key")) {
        tap(NUMBER(2));
    } else if (IS("send")) {
        SendMessageW(game, NUMBER(2), 0, 0);
    } else if (IS("move")) {
        SetWindowPos(game, NULL, NUMBER(2), NUMBER(3), 0, 0, SWP_NOSIZE | SWP_NOZORDER);
    } else if (IS("place")) {
        RECT outer = {0}, inner = {0};
        GetWindowRect(game, &outer);
        GetClientRect(game, &inner);
        printf("%ld,%ld %ldx%ld", outer.left, outer.top, inner.right, inner.bottom);
    } else if (IS("dialog") && dialog) {
        printf("owned: %d\n", game && GetWindow(dialog, GW_OWNER) == game);
        EnumChildWindows(dialog, print_text, 0);
        PostMessageW(dialog, WM_CLOSE, 0, 0);
    } else if (IS("double-click")) {
        // As Explorer does, with no console or stream to inherit.
        FreeConsole();
        SetStdHandle(STD_INPUT_HANDLE, NULL);
        SetStdHandle(STD_OUTPUT_HANDLE, NULL);
        SetStdHandle(STD_ERROR_HANDLE, NULL);
        return (INT_PTR)ShellExecuteW(NULL, L"open", words[2], NULL, NULL, SW_SHOWNORMAL) <= 32;
    } else if (IS("has-console")) {
        FreeConsole();
        return !process ? 2 : AttachConsole(process);
    } else if (IS("fault")) {
        // A thread that starts nowhere stands for a driver's bug.
        HANDLE handle = OpenProcess(PROCESS_ALL_ACCESS, FALSE, process);
        return !CreateRemoteThread(handle, NULL, 0, (LPTHREAD_START_ROUTINE)8, NULL, 0, NULL);
    } else if (IS("resources")) {
        HMODULE file = LoadLibraryExW(words[2], NULL, LOAD_LIBRARY_AS_DATAFILE);
        LPCWSTR first = MAKEINTRESOURCEW(1);
        printf("icon %d, ", FindResourceW(file, first, RT_GROUP_ICON) != NULL);
        printf("manifest %d, ", FindResourceW(file, first, RT_MANIFEST) != NULL);
        static char info[1 << 16];
        wchar_t *version = L"none";
        UINT length;
        if (GetFileVersionInfoW(words[2], 0, sizeof info, info)) {
            VerQueryValueW(info, L"\\StringFileInfo\\040904B0\\ProductVersion", (void **)&version, &length);
        }
        printf("version %ls", version);
    }
    return 0;
}
