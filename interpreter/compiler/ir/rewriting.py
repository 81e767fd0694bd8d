"""Makes functions anew with other functions in the place of some that they call."""

from collections.abc import Callable

from attrs import evolve

from rulelang.interpreter.compiler.ir.statements import (
    Block,
    Body,
    Call,
    For,
    Function,
    If,
    Loop,
    Note,
    Statement,
)


def with_calls(function: Function, callee: Callable[[Call], Function]) -> Function:
    """It is the same function if every call stays as it is."""

    def body(statements: Body) -> Body:
        written = tuple(map(statement, statements))
        return statements if written == statements else written

    def statement(old: Statement) -> Statement:
        match old:
            case Call() if (new := callee(old)) is not old.function:
                return evolve(old, function=new)
            case If():
                first, second = body(old.body), body(old.otherwise)
                is_same = first is old.body and second is old.otherwise
                return old if is_same else If(old.condition, first, second)
            case For() | Loop() | Block() | Note() if (inner := body(old.body)) is not old.body:
                return evolve(old, body=inner)
        return old

    written = body(function.body)
    return function if written is function.body else evolve(function, body=written)
