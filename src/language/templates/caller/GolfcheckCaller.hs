{-# LANGUAGE FlexibleInstances, UndecidableInstances #-}
{-# OPTIONS_GHC -O0 #-}

-- Calls a function answer once for each case. The protocol is in src/executor/function.rs, and the
-- form of values in src/value/wire.rs.
--
-- The function's own type says how each argument is read, so one build serves every convention.
module GolfcheckCaller (Value, Integer, Double, serve, taking, unknown) where

import Control.Exception (SomeException, displayException, try)
import Control.Monad (unless)
import Data.ByteString.Char8 (ByteString)
import qualified Data.ByteString.Char8 as Bytes
import Data.Foldable (toList)
import Data.Ratio (Ratio, denominator, numerator)
import qualified GHC.Foreign as Foreign
import GHC.IO.Encoding.Failure (CodingFailureMode (RoundtripFailure))
import GHC.IO.Encoding.UTF8 (mkUTF8)
import GHC.IO.Handle.FD (fdToHandle)
import System.IO
import System.IO.Unsafe (unsafePerformIO)

-- An argument or a result. It is also the type of an argument that the function only compares.
data Value
  = Null
  | Boolean Bool
  | Whole Integer
  | Float Double
  | Fraction Integer Integer
  | Character Char
  | Text String
  | List [Value]
  | Map [Value]
  deriving (Eq, Ord)

instance Show Value where
  show (Boolean boolean) = show boolean
  show (Whole integer) = show integer
  show (Float float) = show float
  show (Character character) = show character
  show (Text text) = show text
  show (List items) = show items
  show _ = "()"

class Argument a where
  fromValue :: Value -> Maybe a

instance Argument Value where
  fromValue = Just

instance Argument Bool where
  fromValue (Boolean boolean) = Just boolean
  fromValue _ = Nothing

instance Argument Char where
  fromValue (Character character) = Just character
  fromValue (Text [character]) = Just character
  fromValue _ = Nothing

instance Argument Double where
  fromValue (Float float) = Just float
  fromValue value = fromInteger <$> fromValue value

instance Argument Float where
  fromValue value = realToFrac <$> (fromValue value :: Maybe Double)

instance Integral a => Argument (Ratio a) where
  fromValue (Whole integer) = Just (fromInteger integer)
  fromValue _ = Nothing

instance Argument a => Argument [a] where
  fromValue (Text text) = mapM (fromValue . Character) text
  fromValue (List items) = mapM fromValue items
  fromValue _ = Nothing

instance (Argument a, Argument b) => Argument (a, b) where
  fromValue (List [a, b]) = (,) <$> fromValue a <*> fromValue b
  fromValue _ = Nothing

instance (Argument a, Argument b, Argument c) => Argument (a, b, c) where
  fromValue (List [a, b, c]) = (,,) <$> fromValue a <*> fromValue b <*> fromValue c
  fromValue _ = Nothing

instance {-# OVERLAPPABLE #-} Integral a => Argument a where
  fromValue (Whole integer) | toInteger converted == integer = Just converted
    where converted = fromInteger integer
  fromValue _ = Nothing

class Result a where
  toValue :: a -> Value
  listToValue :: [a] -> Value
  listToValue = List . map toValue

instance Result Value where toValue = id
instance Result () where toValue () = Null
instance Result Bool where toValue = Boolean
instance Result Int where toValue = Whole . toInteger
instance Result Integer where toValue = Whole
instance Result Double where toValue = Float
instance Result Float where toValue = Float . read . show
instance Result a => Result [a] where toValue = listToValue
instance Result a => Result (Maybe a) where toValue = maybe Null toValue

instance Result Char where
  toValue = Character
  listToValue = Text

instance Integral a => Result (Ratio a) where
  toValue ratio = Fraction (toInteger (numerator ratio)) (toInteger (denominator ratio))

instance (Result a, Result b) => Result (a, b) where
  toValue (a, b) = List [toValue a, toValue b]

instance (Result a, Result b, Result c) => Result (a, b, c) where
  toValue (a, b, c) = List [toValue a, toValue b, toValue c]

instance {-# OVERLAPPABLE #-} (Foldable t, Result a) => Result (t a) where
  toValue = toValue . toList

instance {-# OVERLAPPABLE #-} Show a => Result a where
  toValue = Text . show

-- What came of giving a function its arguments.
data Outcome = Returned Value | Unapplied | Unfit String

class Callable f where
  call :: f -> [Value] -> IO Outcome

-- `Show` lets the compiler pick a type for an argument of which the function asks nothing.
instance {-# INCOHERENT #-} (Show a, Argument a, Callable r) => Callable (a -> r) where
  call _ [] = pure Unapplied
  call function (value : rest) = case fromValue value of
    Just argument -> call (function argument) rest
    Nothing -> pure (Unfit ("the function's parameter cannot hold " ++ take 60 (show value)))

instance {-# INCOHERENT #-} Result a => Callable (IO a) where
  call action [] = Returned . toValue <$> action
  call _ _ = pure tooMany

-- The others are incoherent so that a result of no known type comes here, and gets one.
instance (Show a, Result a) => Callable a where
  call result [] = pure (Returned (toValue result))
  call _ _ = pure tooMany

tooMany :: Outcome
tooMany = Unfit "the function takes fewer arguments"

-- Gives a function the type that it has in a sample call, which is never made.
taking :: (f -> r) -> f -> f
taking _ function = function

-- Stands in a sample call for an argument of any type.
unknown :: a
unknown = undefined

-- Bytes that are not UTF-8 pass through it unchanged.
encoding :: TextEncoding
encoding = mkUTF8 RoundtripFailure

splitLine :: ByteString -> (String, ByteString)
splitLine bytes = (Bytes.unpack line, Bytes.drop 1 rest)
  where (line, rest) = Bytes.break (== '\n') bytes

-- The values up to the end of a list or of the request, and the bytes after them.
readValues :: ByteString -> ([Value], ByteString)
readValues bytes = case line of
  'n' : _ -> Null `before` rest
  'b' : word -> Boolean (word == "true") `before` rest
  'i' : digits -> Whole (read digits) `before` rest
  'f' : digits -> Float (read digits) `before` rest
  's' : size ->
    let (text, after) = Bytes.splitAt (read size) rest
     in Text (unsafePerformIO (Bytes.useAsCStringLen text (Foreign.peekCStringLen encoding))) `before` after
  "[" -> List items `before` afterItems
  "{" -> Map items `before` afterItems
  _ -> ([], rest)
  where
    (line, rest) = splitLine bytes
    (items, afterItems) = readValues rest
    before value unread = let (values, after) = readValues unread in (value : values, after)

writeValue :: Handle -> Value -> IO ()
writeValue file value = case value of
  Null -> hPutStrLn file "n"
  Boolean boolean -> hPutStrLn file ('b' : show boolean)
  Whole integer -> hPutStrLn file ('i' : show integer)
  Float float -> hPutStrLn file ('f' : show float)
  Fraction top bottom -> hPutStrLn file ('r' : show top ++ "/" ++ show bottom)
  Character character -> writeValue file (Text [character])
  Text text -> Foreign.withCStringLen encoding text $ \(start, size) -> do
    hPutStrLn file ('s' : show size)
    hPutBuf file start size
  List items@(_ : _) | Just text <- mapM asCharacter items -> writeValue file (Text text)
  List items -> writeItems "[" items
  Map items -> writeItems "{" items
  where
    asCharacter (Character character) = Just character
    asCharacter _ = Nothing
    writeItems opening items = do
      hPutStrLn file opening
      mapM_ (writeValue file) items
      hPutStrLn file "]"

-- Reads a request, makes its call, and gives the line to reply with.
serveRequest :: ([Value] -> IO Outcome) -> Handle -> IO String
serveRequest function result = do
  request <- Bytes.hGet stdin . fromInteger =<< hFileSize stdin
  -- Every function is curried, so the sizes of the groups make no difference.
  let (numbers, arguments) = splitLine (snd (splitLine request))
  let count = read (head (words numbers))
  hSetBuffering stdout (if count > 0 then LineBuffering else BlockBuffering Nothing)
  outcome <- function (fst (readValues arguments))
  case outcome of
    Returned (List items) | count > 0 -> "value" <$ writeValue result (List (take count items))
    Returned value -> "value" <$ writeValue result value
    Unapplied -> pure "function"
    Unfit reason -> "unfit" <$ hPutStrLn stderr reason

serve :: Callable f => f -> IO ()
serve = serveAll . call

serveAll :: ([Value] -> IO Outcome) -> IO ()
serveAll function = do
  control <- fdToHandle 3
  result <- fdToHandle 4
  let showError problem = "threw" <$ hPutStrLn stderr (displayException (problem :: SomeException))
  let loop line = do
        mapM_ hFlush [stdout, result]
        Bytes.hPut control (Bytes.pack (line ++ "\n"))
        hFlush control
        request <- Bytes.hGetSome control 1
        unless (Bytes.null request) $
          loop =<< either showError pure =<< try (serveRequest function result)
  loop "ready for values"
