#pragma once

namespace fragbake {

#ifdef __x86_64__
// Not FMA, which rounds otherwise: results must not depend on the processor.
template <class Work>
[[gnu::target("avx2,bmi,bmi2"), gnu::flatten]] auto run_with_avx2(const Work& work) {
    return work();
}
#endif

// Runs `work`, which is compiled a second time for wider vectors than every processor has. All that it calls
// in its own source file is inlined into it.
template <class Work>
auto vectorised(const Work& work) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2"))
        return run_with_avx2(work);
#endif
    return work();
}

// For after assembly code that leaves them in use, which slows all narrower vector code that follows.
inline void clear_wide_registers() {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx"))
        asm volatile("vzeroupper");
#endif
}

} // namespace fragbake
