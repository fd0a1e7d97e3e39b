<?php
// Evaluates each call of a function answer. The protocol is in src/executor/function.rs.

namespace Golfcheck;

function reply(string $line): bool
{
    static $control;
    $control ??= fopen('php://fd/3', 'r+');
    stream_set_timeout($control, -1);
    fwrite($control, "$line\n");
    return fread($control, 1) != '';
}

function wire($value): string
{
    if (is_iterable($value)) {
        $items = is_array($value) ? $value : iterator_to_array($value, false);
        // Functions such as `array_filter` leave gaps in the keys of a list.
        $isList = !array_filter(array_keys($items), 'is_string');
        $wire = $isList ? "[\n" : "{\n";
        foreach ($items as $key => $item) {
            $wire .= ($isList ? '' : wire($key)) . wire($item);
        }
        return "$wire]\n";
    }
    return match (gettype($value)) {
        'NULL' => "n\n",
        'boolean' => $value ? "btrue\n" : "bfalse\n",
        'integer' => "i$value\n",
        'double' => 'f' . ((float) "$value" === $value ? $value : var_export($value, true)) . "\n",
        default => 's' . strlen($value) . "\n$value",
    };
}

function first_items($result, int $count)
{
    return $result instanceof \Iterator ? new \LimitIterator($result, 0, $count) : $result;
}

function show(\Throwable $error): void
{
    $place = str_ends_with($error->getFile(), '/named.php') ? " on line {$error->getLine()}" : '';
    $message = preg_replace('/(, called)? in \S*wrapper\.php.* on line \d+/', '', $error->getMessage());
    fwrite(STDERR, get_class($error) . ": $message$place\n");
}

function serve($f): void
{
    if (!is_callable($f)) {
        fwrite(STDERR, "the source defines no function\n");
        reply('invalid');
        return;
    }
    $result = fopen('php://fd/4', 'w');
    $line = 'ready for calls';
    while (reply($line)) {
        try {
            $value = eval('return ' . file_get_contents('php://stdin') . ';');
            $line = $value instanceof \Closure ? 'function' : 'value';
            fwrite($result, $line == 'value' ? wire($value) : '');
        } catch (\Throwable $error) {
            show($error);
            $line = $error instanceof \ArgumentCountError ? 'unfit' : 'threw';
        }
    }
}

// The source runs outside any function, so that its variables are global.
try {
    require __DIR__ . '/named.php';
} catch (\ParseError $error) {
    show($error);
    reply('invalid');
    exit(1);
}
serve(eval('return ' . getenv('GOLFCHECK_FUNCTION') . ';'));
