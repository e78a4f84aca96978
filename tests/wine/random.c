// Wine 8 lacks bcryptprimitives.dll, from which Rust takes its random numbers. This stands in for it, in tests only.

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, (ULONG)count); }
