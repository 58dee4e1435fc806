// Wine 8 lacks bcryptprimitives.dll, from which Rust's standard library needs this one function.

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T length) {
    return RtlGenRandom(bytes, length);
}
