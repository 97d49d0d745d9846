// clang blames the caller of libstdc++ 12's stable_sort for that function's own use of get_temporary_buffer.
// Reading the library's header first silences that one use, and leaves the warning on for our code.
#pragma once

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#include <memory>
#pragma clang diagnostic pop
