/* Starts the workbench with the Python that lies beside it. portable.py builds it twice: for the
   window, and with CONSOLE defined. */
#include <windows.h>
#include <shlwapi.h>
#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

#include "texts.h"

#ifdef CONSOLE
#define PYTHON L"python.exe"
#else
#define PYTHON L"pythonw.exe"
#endif
#define LONGEST 32768

static wchar_t folder[LONGEST], path[LONGEST], command[2 * LONGEST];

static int give_up(void) {
    WORD language = PRIMARYLANGID(GetUserDefaultUILanguage());
    const wchar_t *text = language == LANG_FRENCH   ? INCOMPLETE_fr
                          : language == LANG_GERMAN ? INCOMPLETE_de
                                                    : INCOMPLETE_en;
#ifdef CONSOLE
    DWORD written;
    WriteConsoleW(GetStdHandle(STD_ERROR_HANDLE), text, wcslen(text), &written, NULL);
#else
    MessageBoxW(NULL, text, L"NeoNoe", MB_ICONERROR);
#endif
    return 1;
}

/* Ctrl+C reaches Python too, which decides what to do. */
static BOOL WINAPI leave_to_python(DWORD event) {
    (void)event;
    return TRUE;
}

int wmain(void) {
    STARTUPINFOW start = {0};
    PROCESS_INFORMATION python;
    DWORD status = 1;

    GetModuleFileNameW(NULL, folder, LONGEST);
    *wcsrchr(folder, L'\\') = 0;
    _snwprintf(path, LONGEST - 1, L"%ls\\NeoNoe.exe", folder);
    SetEnvironmentVariableW(L"NEONOE_LAUNCHER", path);
    SetEnvironmentVariableW(L"PYTHONHOME", NULL); /* another Python's; IA processes would get it */
    _snwprintf(path, LONGEST - 1, L"%ls\\python\\" PYTHON, folder);
    /* Files that are dropped on it come as full paths. */
    const wchar_t *verb = __argc > 1 && !PathIsRelativeW(__wargv[1]) ? L"open" : L"";
    _snwprintf(command, 2 * LONGEST - 1, L"\"%ls\" -I -m workbench %ls %ls", path, verb,
               PathGetArgsW(GetCommandLineW()));
    GetStartupInfoW(&start);
    SetConsoleCtrlHandler(leave_to_python, TRUE);
    if (!CreateProcessW(path, command, NULL, NULL, TRUE, 0, NULL, NULL, &start, &python))
        return give_up();
#ifndef CONSOLE
    /* Windows shows a busy cursor until this process asks for a message. */
    MSG message;
    WaitForInputIdle(python.hProcess, 30000);
    PostMessageW(NULL, WM_NULL, 0, 0);
    GetMessageW(&message, NULL, 0, 0);
#endif
    WaitForSingleObject(python.hProcess, INFINITE);
    GetExitCodeProcess(python.hProcess, &status);
    return (int)status;
}

#ifndef CONSOLE
int WINAPI wWinMain(HINSTANCE instance, HINSTANCE previous, PWSTR arguments, int show) {
    return wmain();
}
#endif
