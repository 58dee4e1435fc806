// A git.exe for Wine that hands its work to this machine's git, through git.sh.
//
// A Unix program can't use Wine's pipes, so the standard streams go through files.

#include <direct.h>
#include <fcntl.h>
#include <io.h>
#include <stdio.h>
#include <windows.h>

static char *utf8(const wchar_t *text) {
    int size = WideCharToMultiByte(CP_UTF8, 0, text, -1, NULL, 0, NULL, NULL);
    char *bytes = malloc(size);
    WideCharToMultiByte(CP_UTF8, 0, text, -1, bytes, size, NULL, NULL);
    return bytes;
}

static void copy(int from, int to) {
    char buffer[4096];
    for (int count; (count = read(from, buffer, sizeof buffer)) > 0;) write(to, buffer, count);
}

int wmain(int argc, wchar_t **argv, wchar_t **environment) {
    int streams[3];
    char job[MAX_PATH], name[MAX_PATH + 8];
    sprintf(job, SCRATCH "/git-%lu", GetCurrentProcessId());
    for (int at = 0; at < 3; at++) {
        setmode(at, O_BINARY);
        sprintf(name, "Z:%s.%d", job, at);
        streams[at] = open(name, O_RDWR | O_CREAT | O_TRUNC | O_BINARY, 0600);
    }
    copy(0, streams[0]);

    int variables = 0;
    while (environment[variables]) variables++;
    char **words = calloc(variables + argc + 6, sizeof *words), **word = words;
    *word++ = "/bin/bash";
    *word++ = SCRATCH "/git.sh";
    *word++ = job;
    *word++ = utf8(_wgetcwd(NULL, 0));
    for (int at = 0; at < variables; at++) *word++ = utf8(environment[at]);
    *word++ = "git";
    for (int at = 1; at < argc; at++) *word++ = utf8(argv[at]);

    LONG (WINAPI *spawn)(char **, int) =
        (void *)GetProcAddress(GetModuleHandleA("ntdll"), "__wine_unix_spawnvp");
    int status = spawn(words, TRUE);
    copy(streams[1], 1);
    copy(streams[2], 2);
    return status;
}
